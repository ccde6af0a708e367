package dev.steward.runtime.intake;

import dev.steward.runtime.loop.BackgroundWorkerStatus;
import dev.steward.runtime.settings.RuntimeProperties;
import java.util.Set;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.event.ConsumerStoppedEvent;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/**
 * A Spring Kafka listener container with its listener. It is never restarted, as a {@code @KafkaListener} would be,
 * because a consumer thread that hangs can outlive {@link #close} and must not share a listener with its successor.
 */
record KafkaSubscription(KafkaMessageListenerContainer<?, ?> container, TransactionalBatchListener listener) {
    private static final long STOP_WAIT_MILLIS = 3000;

    static KafkaSubscription open(
            ConsumerFactory<?, ?> kafka,
            Set<String> topics,
            TransactionalBatchListener listener,
            BackgroundWorkerStatus worker,
            RuntimeProperties properties) {
        var settings = new ContainerProperties(topics.toArray(String[]::new));
        settings.setGroupId(properties.group());
        settings.setMessageListener(listener);
        settings.setConsumerRebalanceListener(listener);
        settings.setAckMode(ContainerProperties.AckMode.MANUAL);
        // A longer timeout delays the retry after a failure, which begins only between two polls. A shorter one costs
        // an idle service much CPU time.
        settings.setPollTimeout(properties.pollInterval().multipliedBy(4).toMillis());
        settings.setShutdownTimeout(STOP_WAIT_MILLIS);
        var container = new KafkaMessageListenerContainer<>(kafka, settings);
        container.setBeanName("intake");
        container.setApplicationEventPublisher(event -> {
            if (event instanceof ConsumerStoppedEvent stop && stop.getReason() != ConsumerStoppedEvent.Reason.NORMAL) {
                worker.failed(
                        stop.getReason() == ConsumerStoppedEvent.Reason.AUTH
                                ? "Kafka refuses this service's login or its access to a topic or its group"
                                : "The consumer stopped: " + stop.getReason());
            }
        });
        container.start();
        return new KafkaSubscription(container, listener);
    }

    /** Returns false after {@link #close}, and also after an error or a refused login has stopped the consumer. */
    boolean isOpen() {
        return container.isRunning();
    }

    void close() {
        container.stop();
    }
}
