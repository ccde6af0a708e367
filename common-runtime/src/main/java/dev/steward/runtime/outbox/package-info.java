/** From a committed transaction to Kafka, in order per key. */
@NullMarked
package dev.steward.runtime.outbox;

import org.jspecify.annotations.NullMarked;
