/** Defines Steward's topics and the types of the messages on them. */
@NullMarked
package dev.steward.events;

import org.jspecify.annotations.NullMarked;
