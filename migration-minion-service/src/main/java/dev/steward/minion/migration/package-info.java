/** Reconciles the migration of each model, and holds the tables for that. */
@NullMarked
package dev.steward.minion.migration;

import org.jspecify.annotations.NullMarked;
