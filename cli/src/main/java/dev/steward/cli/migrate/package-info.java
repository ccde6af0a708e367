/** Takes a migration through its phases. */
@NullMarked
package dev.steward.cli.migrate;

import org.jspecify.annotations.NullMarked;
