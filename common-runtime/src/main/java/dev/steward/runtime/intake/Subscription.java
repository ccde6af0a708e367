package dev.steward.runtime.intake;

import dev.steward.runtime.loop.Worker;
import dev.steward.runtime.settings.RuntimeProperties;
import java.util.Set;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.event.ConsumerStoppedEvent;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/**
 * One consumer's time in the group. It is never reopened: a thread that hangs can outlive {@link #close}, and must share
 * no listener with its successor.
 */
record Subscription(KafkaMessageListenerContainer<?, ?> container, BatchListener listener) {
    private static final long STOP_WAIT_MILLIS = 3000;

    static Subscription open(
            ConsumerFactory<?, ?> kafka,
            Set<String> topics,
            BatchListener listener,
            Worker worker,
            RuntimeProperties properties) {
        var settings = new ContainerProperties(topics.toArray(String[]::new));
        settings.setGroupId(properties.group());
        settings.setMessageListener(listener);
        settings.setConsumerRebalanceListener(listener);
        settings.setAckMode(ContainerProperties.AckMode.MANUAL);
        // A pause after a failure can end only between two polls, but empty polls are much of what an idle service
        // costs.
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
        return new Subscription(container, listener);
    }

    /** False also once an error or a refused login has ended it. */
    boolean isOpen() {
        return container.isRunning();
    }

    void close() {
        container.stop();
    }
}
