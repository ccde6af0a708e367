/**
 * Runs the minion as one agent's own process, with files in place of a database. No class here is a component, so that
 * the service's component scan picks none up.
 */
@NullMarked
package dev.steward.minion.selfrun;

import org.jspecify.annotations.NullMarked;
