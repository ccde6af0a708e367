/** What people are shown, in the terminal and on the dashboard alike. */
@NullMarked
package dev.steward.cli.view;

import org.jspecify.annotations.NullMarked;
