package dev.steward.runtime.outbox;

import org.apache.kafka.clients.producer.ProducerRecord;

/** A record that waits to be sent, and how often Kafka has failed to take it. */
record OutboxRow(long id, int failures, ProducerRecord<byte[], byte[]> record) {}
