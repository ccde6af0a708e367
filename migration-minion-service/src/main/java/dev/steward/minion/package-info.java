/** The migration minion holds the lock of a migrating model, and answers each phase for the model's agents. */
@NullMarked
package dev.steward.minion;

import org.jspecify.annotations.NullMarked;
