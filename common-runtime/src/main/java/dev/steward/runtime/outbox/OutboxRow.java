package dev.steward.runtime.outbox;

import org.apache.kafka.clients.producer.ProducerRecord;

/** A record that waits to be sent, with the number of times that Kafka has refused it. */
record OutboxRow(long id, int failures, ProducerRecord<byte[], byte[]> record) {}
