package dev.steward.cli.kafka;

import java.time.Duration;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** Puts the address and the root cause into Kafka's failures, whose own messages often give neither. */
record Connection(String bootstrap, Duration patience) {
    static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(30);

    <T> T attempt(Supplier<T> call) {
        try {
            return call.get();
        } catch (KafkaException e) {
            throw explain(e);
        }
    }

    KafkaException explain(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof TimeoutException)) {
            root = root.getCause();
        }
        String what = root instanceof TimeoutException
                ? " did not answer within " + patience.toSeconds() + " s: "
                : " cannot be used: ";
        return new KafkaException("Kafka at " + bootstrap + what + root.getMessage(), failure);
    }
}
