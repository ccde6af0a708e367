/** Builds requests with the next version, sends them, and waits for their results. */
@NullMarked
package dev.steward.cli.change;

import org.jspecify.annotations.NullMarked;
