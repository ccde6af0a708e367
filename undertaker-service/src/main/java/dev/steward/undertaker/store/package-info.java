/** The undertaker's table. */
@NullMarked
package dev.steward.undertaker.store;

import org.jspecify.annotations.NullMarked;
