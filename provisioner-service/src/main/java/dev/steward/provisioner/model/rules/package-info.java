/** The rules for a model, as pure functions. */
@NullMarked
package dev.steward.provisioner.model.rules;

import org.jspecify.annotations.NullMarked;
