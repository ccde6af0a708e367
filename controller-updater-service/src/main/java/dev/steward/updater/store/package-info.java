/** The updater's table. */
@NullMarked
package dev.steward.updater.store;

import org.jspecify.annotations.NullMarked;
