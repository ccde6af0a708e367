/** The rules of a self-run agent, as pure functions. {@code MigrationAgentPlanner} is the entry point. */
@NullMarked
package dev.steward.minion.selfrun.rules;

import org.jspecify.annotations.NullMarked;
