/** Serves the dashboard. The page in the browser only draws what the server sends. */
@NullMarked
package dev.steward.cli.ui;

import org.jspecify.annotations.NullMarked;
