/** The work queue: one runner per key, on any replica. */
@NullMarked
package dev.steward.runtime.work;

import org.jspecify.annotations.NullMarked;
