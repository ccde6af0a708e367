/** The command-line client. */
@NullMarked
package dev.steward.cli;

import org.jspecify.annotations.NullMarked;
