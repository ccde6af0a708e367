/** The provisioner's tables. */
@NullMarked
package dev.steward.provisioner.store;

import org.jspecify.annotations.NullMarked;
