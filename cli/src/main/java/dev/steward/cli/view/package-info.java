/** Formats tables, explanations and advice for both the terminal and the dashboard. */
@NullMarked
package dev.steward.cli.view;

import org.jspecify.annotations.NullMarked;
