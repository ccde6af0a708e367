/** From what a user asks for to events, and from reports to an outcome. */
@NullMarked
package dev.steward.cli.change;

import org.jspecify.annotations.NullMarked;
