/** From events to what is wanted. */
@NullMarked
package dev.steward.provisioner.intake;

import org.jspecify.annotations.NullMarked;
