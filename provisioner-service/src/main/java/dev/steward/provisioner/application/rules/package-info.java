/** Plans an application's next step, as pure functions. */
@NullMarked
package dev.steward.provisioner.application.rules;

import org.jspecify.annotations.NullMarked;
