/** Holds the value types of messages. Their constructors refuse an invalid value, so every instance is valid. */
@NullMarked
package dev.steward.events.value;

import org.jspecify.annotations.NullMarked;
