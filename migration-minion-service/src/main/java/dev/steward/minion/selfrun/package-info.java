/** The minion as one agent's own process, with files in place of a database. Nothing here is a component, so that the service does not pick it up. */
@NullMarked
package dev.steward.minion.selfrun;

import org.jspecify.annotations.NullMarked;
