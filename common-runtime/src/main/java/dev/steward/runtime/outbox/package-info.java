/** Sends the records of committed transactions to Kafka, in order for each key. */
@NullMarked
package dev.steward.runtime.outbox;

import org.jspecify.annotations.NullMarked;
