/** Reports what is stored about each controller. */
@NullMarked
package dev.steward.updater.work;

import org.jspecify.annotations.NullMarked;
