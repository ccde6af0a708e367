/** From events to what is wanted. */
@NullMarked
package dev.steward.updater.intake;

import org.jspecify.annotations.NullMarked;
