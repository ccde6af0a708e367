/** The controller updater: follows the addresses of external controllers. */
@NullMarked
package dev.steward.updater;

import org.jspecify.annotations.NullMarked;
