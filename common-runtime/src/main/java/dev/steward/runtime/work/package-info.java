/** The work queue, which runs each key on one replica at a time. */
@NullMarked
package dev.steward.runtime.work;

import org.jspecify.annotations.NullMarked;
