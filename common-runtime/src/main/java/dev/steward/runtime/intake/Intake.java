package dev.steward.runtime.intake;

import dev.steward.events.Topic;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.stereotype.Component;

/** The service's consumer. */
@Component
public class Intake {
    private final ConsumerFactory<?, ?> kafka;
    private final BatchListener listener;
    private final Offsets offsets;
    private final Topics topics;
    private final Set<Topic> reads;
    private final Duration pollInterval;
    private final KafkaMessageListenerContainer<?, ?> container;

    Intake(
            ConsumerFactory<?, ?> kafka,
            BatchListener listener,
            Offsets offsets,
            Topics topics,
            Inbox inbox,
            RuntimeProperties properties) {
        this.kafka = kafka;
        this.listener = listener;
        this.offsets = offsets;
        this.topics = topics;
        this.reads = inbox.reads();
        this.pollInterval = properties.pollInterval();

        var settings = new ContainerProperties(topics.byName(reads).keySet().toArray(String[]::new));
        settings.setGroupId(properties.group());
        settings.setMessageListener(listener);
        settings.setConsumerRebalanceListener(listener);
        settings.setAckMode(ContainerProperties.AckMode.MANUAL);
        settings.setPollTimeout(1000);
        settings.setShutdownTimeout(3000);
        settings.setAuthExceptionRetryInterval(properties.backoff().max());
        this.container = new KafkaMessageListenerContainer<>(kafka, settings);
        container.setBeanName("intake");
    }

    /** Harmless when it has started already. */
    public void start() {
        container.start();
    }

    public void stop() {
        container.stop();
    }

    /** Whether the consumer runs and has joined its group. */
    public boolean isConsuming() {
        return container.isRunning() && listener.hasJoined();
    }

    /** Waits until everything that is on the service's topics now has been stored, by whichever replica. */
    public void awaitCaughtUp() throws ExecutionException, InterruptedException {
        Map<String, TopicDescription> described = topics.describe(reads);
        var probe = new HashMap<>(kafka.getConfigurationProperties());
        probe.remove(ConsumerConfig.GROUP_ID_CONFIG);
        probe.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
        probe.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 16 << 10);
        probe.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        try (var backlog = new Backlog(new KafkaConsumer<>(probe), offsets, described)) {
            while (!backlog.isStored()) {
                Thread.sleep(pollInterval);
            }
        }
    }
}
