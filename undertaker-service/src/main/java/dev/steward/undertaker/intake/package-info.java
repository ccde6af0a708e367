/** From events to what is wanted. */
@NullMarked
package dev.steward.undertaker.intake;

import org.jspecify.annotations.NullMarked;
