/** Turns the definitions in a user's files into requests. */
@NullMarked
package dev.steward.cli.apply;

import org.jspecify.annotations.NullMarked;
