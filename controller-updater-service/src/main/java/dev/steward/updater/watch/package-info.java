/** The open connections to the controllers. */
@NullMarked
package dev.steward.updater.watch;

import org.jspecify.annotations.NullMarked;
