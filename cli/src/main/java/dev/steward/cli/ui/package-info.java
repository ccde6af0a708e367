/** The dashboard's server. The page in the browser only draws what this sends. */
@NullMarked
package dev.steward.cli.ui;

import org.jspecify.annotations.NullMarked;
