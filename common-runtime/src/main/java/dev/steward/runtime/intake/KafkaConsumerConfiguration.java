package dev.steward.runtime.intake;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Declares the beans that consume and store events. */
@Configuration(proxyBeanMethods = false)
@Import({
    TransactionalBatchListener.class,
    DeadLetterPublisher.class,
    EventRetentionCleaner.class,
    ConsumerSupervisor.class,
    SharedIntakeBarrier.class,
    EventConsumptionMetrics.class,
    KafkaOffsetTable.class,
    KafkaRecordDispatcher.class
})
public class KafkaConsumerConfiguration {}
