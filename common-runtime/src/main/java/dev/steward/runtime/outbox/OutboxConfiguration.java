package dev.steward.runtime.outbox;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Declares the beans that store outgoing records and send them to Kafka. */
@Configuration(proxyBeanMethods = false)
@Import({Outbox.class, OutboxTable.class, OutboxRelay.class, DatabaseRestoreDetector.class})
public class OutboxConfiguration {}
