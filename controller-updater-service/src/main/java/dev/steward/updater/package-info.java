/** The controller updater watches the addresses of external controllers, and reports them. */
@NullMarked
package dev.steward.updater;

import org.jspecify.annotations.NullMarked;
