package dev.steward.runtime.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.events.codec.SecretRedaction;
import dev.steward.runtime.outbox.Outbox;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.kafka.listener.DeadLetterRecordManager;
import org.springframework.kafka.support.KafkaHeaders;

/**
 * Publishes dead letters through the outbox, so that a letter exists exactly when its record's offset is stored. Spring
 * Kafka's {@code DeadLetterPublishingRecoverer} would send it outside that transaction.
 */
class DeadLetterPublisher {
    /** This header names each part of the record that was cut, with its full size. */
    static final String TRUNCATED = "steward-truncated";

    // These limits add up to much less than a broker's default of 1 MiB, so a letter can always be sent.
    private static final int VALUE_LIMIT = 256 << 10;
    private static final int KEY_LIMIT = 64 << 10;
    private static final int HEADERS_LIMIT = 64 << 10;
    private static final int HEADER_OVERHEAD = 10;

    private static final Logger log = LoggerFactory.getLogger(DeadLetterPublisher.class);

    private final DeadLetterRecordManager standardHeaders = new DeadLetterRecordManager();
    private final Outbox outbox;
    private final ApplicationEventPublisher events;
    private final String topic;
    private final String group;

    DeadLetterPublisher(
            Outbox outbox, ApplicationEventPublisher events, TopicAdmin topics, RuntimeProperties properties) {
        this.outbox = outbox;
        this.events = events;
        this.topic = topics.name(Topic.DEAD_LETTERS);
        this.group = properties.group();
        // Spring's default would add a stack trace and the message of the cause, which may quote a secret.
        standardHeaders.setExceptionHeadersCreator((headers, cause, _, _) -> headers.add(
                        KafkaHeaders.DLT_EXCEPTION_MESSAGE,
                        requireNonNull(cause.getMessage()).getBytes(UTF_8))
                .add(KafkaHeaders.DLT_EXCEPTION_FQCN, cause.getClass().getName().getBytes(UTF_8)));
    }

    static String origin(ConsumerRecord<?, ?> record) {
        return record.topic() + "-" + record.partition() + "@" + record.offset();
    }

    void park(ConsumerRecord<byte[], byte[]> record, InvalidEventException cause) {
        log.warn("Parking {}: {}", origin(record), cause.getMessage());
        var cuts = new ArrayList<String>();
        Headers headers = senderHeaders(record, cuts);
        standardHeaders.addAndEnhanceHeaders(record, cause, null, null, headers);
        headers.add(KafkaHeaders.DLT_ORIGINAL_CONSUMER_GROUP, group.getBytes(UTF_8));
        byte[] key = cut("key", record.key(), KEY_LIMIT, cuts);
        byte[] value = cut("value", withoutSecrets(record.value(), cuts), VALUE_LIMIT, cuts);
        if (!cuts.isEmpty()) {
            headers.add(TRUNCATED, String.join(", ", cuts).getBytes(UTF_8));
        }
        outbox.add(origin(record), new ProducerRecord<>(topic, null, key, value, headers));
        events.publishEvent(new EventConsumptionMetrics.Parked());
    }

    /**
     * Returns the sender's headers that fit. The record may be a replayed dead letter, whose old dead-letter headers
     * are left out.
     */
    private static Headers senderHeaders(ConsumerRecord<?, ?> record, List<String> cuts) {
        var kept = new RecordHeaders();
        int room = HEADERS_LIMIT;
        int dropped = 0;
        for (Header header : record.headers()) {
            if (header.key().startsWith("kafka_dlt-") || header.key().equals(TRUNCATED)) {
                continue;
            }
            byte[] value = header.value();
            int size = HEADER_OVERHEAD + header.key().getBytes(UTF_8).length + (value == null ? 0 : value.length);
            if (size <= room) {
                kept.add(header);
                room -= size;
            } else {
                dropped++;
            }
        }
        if (dropped > 0) {
            cuts.add(dropped + " header(s) left out");
        }
        return kept;
    }

    private static byte @Nullable [] withoutSecrets(byte @Nullable [] value, List<String> cuts) {
        Optional<byte[]> redacted = Optional.ofNullable(value).flatMap(SecretRedaction::apply);
        redacted.ifPresent(_ -> cuts.add("the values of Secrets left out"));
        return redacted.orElse(value);
    }

    private static byte @Nullable [] cut(String part, byte @Nullable [] bytes, int limit, List<String> cuts) {
        if (bytes == null || bytes.length <= limit) {
            return bytes;
        }
        cuts.add(part + " cut from " + bytes.length + " bytes");
        return Arrays.copyOf(bytes, limit);
    }
}
