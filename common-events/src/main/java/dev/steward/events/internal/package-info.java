/** What the services tell each other. It is no part of the public contract. */
@NullMarked
package dev.steward.events.internal;

import org.jspecify.annotations.NullMarked;
