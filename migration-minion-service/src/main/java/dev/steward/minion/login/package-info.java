/** Logs in to a migration's target controller with the agents' passwords. */
@NullMarked
package dev.steward.minion.login;

import org.jspecify.annotations.NullMarked;
