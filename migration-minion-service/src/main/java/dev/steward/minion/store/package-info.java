/** The minion's table. */
@NullMarked
package dev.steward.minion.store;

import org.jspecify.annotations.NullMarked;
