/** From events to what is wanted. */
@NullMarked
package dev.steward.minion.intake;

import org.jspecify.annotations.NullMarked;
