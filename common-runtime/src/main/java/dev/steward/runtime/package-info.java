/** Adds intake, the work queue and the outbox to a service, which supplies an event handler and a reconciler. */
@NullMarked
package dev.steward.runtime;

import org.jspecify.annotations.NullMarked;
