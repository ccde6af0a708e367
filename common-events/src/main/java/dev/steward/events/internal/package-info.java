/** Holds the messages that the services send to each other. They are not part of the public contract. */
@NullMarked
package dev.steward.events.internal;

import org.jspecify.annotations.NullMarked;
