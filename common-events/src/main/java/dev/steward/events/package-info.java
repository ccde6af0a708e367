/** What travels on Steward's topics. */
@NullMarked
package dev.steward.events;

import org.jspecify.annotations.NullMarked;
