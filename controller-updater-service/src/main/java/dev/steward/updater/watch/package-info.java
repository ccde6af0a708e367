/** Keeps a connection to each external controller, and stores what it observes there. */
@NullMarked
package dev.steward.updater.watch;

import org.jspecify.annotations.NullMarked;
