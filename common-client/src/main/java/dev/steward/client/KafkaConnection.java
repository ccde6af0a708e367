package dev.steward.client;

import dev.steward.events.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Holds the settings with which to reach one installation's topics.
 *
 * @param settings the settings of Kafka's clients, including {@code bootstrap.servers}
 * @param prefix the prefix of the topics' names
 * @param timeout how long a call waits for Kafka to answer
 */
public record KafkaConnection(Map<String, ?> settings, String prefix, Duration timeout) {
    public static KafkaConnection to(String bootstrap) {
        return new KafkaConnection(
                Map.of("bootstrap.servers", bootstrap), Topic.DEFAULT_PREFIX, Duration.ofSeconds(30));
    }

    public String name(Topic topic) {
        return topic.nameUnder(prefix);
    }

    /** Returns a copy in which these settings are added or replaced. */
    public KafkaConnection withSettings(Map<String, ?> overrides) {
        return new KafkaConnection(clientSettings(overrides), prefix, timeout);
    }

    /** Returns only the address, because the settings may hold a password. */
    @Override
    public String toString() {
        return "Kafka at " + settings.get("bootstrap.servers");
    }

    /** Returns the settings with these overrides, for a client that has no consumer group and no transactions. */
    Map<String, Object> clientSettings(Map<String, ?> overrides) {
        var all = new HashMap<String, Object>(settings);
        all.remove("group.id");
        all.remove("transactional.id");
        all.putAll(overrides);
        return all;
    }

    /** Runs the call, and {@linkplain #explain explains} its failure. */
    <T> T attempt(Supplier<T> call) {
        try {
            return call.get();
        } catch (KafkaException e) {
            throw explain(e);
        }
    }

    /** Adds the address and the root cause, since Kafka's own messages often give neither. */
    KafkaException explain(Throwable failure) {
        if (failure instanceof InterruptException interrupted) {
            return interrupted;
        }
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof TimeoutException)) {
            root = root.getCause();
        }
        String what = root instanceof TimeoutException
                ? " did not answer within " + timeout.toSeconds() + " s: "
                : " cannot be used: ";
        return new KafkaException(this + what + root.getMessage(), failure);
    }
}
