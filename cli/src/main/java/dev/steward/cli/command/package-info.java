/** Holds one class for each command. */
@NullMarked
package dev.steward.cli.command;

import org.jspecify.annotations.NullMarked;
