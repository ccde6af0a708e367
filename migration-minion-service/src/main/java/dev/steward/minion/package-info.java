/** The migration minion: holds a migrating model's lock, and answers each phase for its agents. */
@NullMarked
package dev.steward.minion;

import org.jspecify.annotations.NullMarked;
