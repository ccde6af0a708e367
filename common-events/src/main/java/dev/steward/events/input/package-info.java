/** What the sender tells Steward. */
@NullMarked
package dev.steward.events.input;

import org.jspecify.annotations.NullMarked;
