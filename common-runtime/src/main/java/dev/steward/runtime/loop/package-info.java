/** Background loops, and the election of one replica to run them. */
@NullMarked
package dev.steward.runtime.loop;

import org.jspecify.annotations.NullMarked;
