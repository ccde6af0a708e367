/** Holds the events that a sender writes to Steward's input topics. */
@NullMarked
package dev.steward.events.input;

import org.jspecify.annotations.NullMarked;
