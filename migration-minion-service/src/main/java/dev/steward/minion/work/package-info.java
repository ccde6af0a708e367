/** One round of observing, deciding and acting for each model. */
@NullMarked
package dev.steward.minion.work;

import org.jspecify.annotations.NullMarked;
