/** Wires intake, work queue and outbox into a service, which supplies an inbox and a reconciler. */
@NullMarked
package dev.steward.runtime;

import org.jspecify.annotations.NullMarked;
