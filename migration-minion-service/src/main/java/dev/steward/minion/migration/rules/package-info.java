/** The rules of a migration, as pure functions. {@code MigrationPlanner} is the entry point. */
@NullMarked
package dev.steward.minion.migration.rules;

import org.jspecify.annotations.NullMarked;
