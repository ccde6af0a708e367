/** One class for each of the client's commands. */
@NullMarked
package dev.steward.cli.command;

import org.jspecify.annotations.NullMarked;
