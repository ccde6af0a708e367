package dev.steward.client;

import dev.steward.events.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * How to reach one installation's topics.
 *
 * @param settings of Kafka's clients, with {@code bootstrap.servers}
 * @param patience how long a call bears with a Kafka that does not answer
 */
public record KafkaConnection(Map<String, String> settings, String prefix, Duration patience) {
    public static KafkaConnection to(String bootstrap) {
        return new KafkaConnection(
                Map.of("bootstrap.servers", bootstrap), Topic.DEFAULT_PREFIX, Duration.ofSeconds(30));
    }

    public String name(Topic topic) {
        return topic.nameUnder(prefix);
    }

    /** The settings may hold a password. */
    @Override
    public String toString() {
        return "Kafka at " + settings.get("bootstrap.servers");
    }

    /** The user's settings, under those that the caller relies on. */
    Map<String, Object> with(Map<String, Object> fixed) {
        var all = new HashMap<String, Object>(settings);
        all.remove("group.id");
        all.remove("transactional.id");
        all.putAll(fixed);
        return all;
    }

    <T> T attempt(Supplier<T> call) {
        try {
            return call.get();
        } catch (KafkaException e) {
            throw explain(e);
        }
    }

    /** Adds the address and the root cause, since Kafka's own messages often give neither. */
    KafkaException explain(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof TimeoutException)) {
            root = root.getCause();
        }
        String what = root instanceof TimeoutException
                ? " did not answer within " + patience.toSeconds() + " s: "
                : " cannot be used: ";
        return new KafkaException(this + what + root.getMessage(), failure);
    }
}
