package dev.steward.minion.selfrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.client.KafkaRecords;
import dev.steward.events.codec.Envelope;
import dev.steward.events.report.MigrationReported;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.springframework.kafka.core.KafkaTemplate;

/**
 * Publishes the agent's answers. The id and the time derive from the answer, so sending it again gives the same event.
 */
record AgentAnswerPublisher(KafkaTemplate<byte[], byte[]> kafka, String topicName) {
    /** Returns once Kafka has stored the answer. */
    void send(MigrationReported report) throws ExecutionException, InterruptedException {
        var envelope = new Envelope(
                UUID.nameUUIDFromBytes((report.key() + "/" + report.sequence()).getBytes(UTF_8))
                        .toString(),
                "/steward/agent/" + report.agent(),
                Instant.EPOCH.plus(report.sequence(), ChronoUnit.MICROS),
                report);
        kafka.send(KafkaRecords.encode(topicName, envelope)).get();
    }
}
