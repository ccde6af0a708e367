/** The provisioner's rules, as pure functions. */
@NullMarked
package dev.steward.provisioner.model;

import org.jspecify.annotations.NullMarked;
