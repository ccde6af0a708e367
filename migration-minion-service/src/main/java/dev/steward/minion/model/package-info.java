/** The minion's rules, as pure functions. */
@NullMarked
package dev.steward.minion.model;

import org.jspecify.annotations.NullMarked;
