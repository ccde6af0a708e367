/** The launcher's sandbox commands. */
@NullMarked
package dev.steward.sandbox.command;

import org.jspecify.annotations.NullMarked;
