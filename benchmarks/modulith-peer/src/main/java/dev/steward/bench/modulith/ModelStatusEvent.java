package dev.steward.bench.modulith;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.springframework.modulith.events.Externalized;

/** The CloudEvent that Steward would publish. */
@Externalized("peer.model-reports::#{#this.data().modelUuid()}")
public record ModelStatusEvent(String specversion, String id, String source, String type, Instant time, Data data) {
    public record Data(
            long sequence,
            Map<String, Long> observed,
            String modelUuid,
            String name,
            String status,
            String reason,
            String message) {}

    static ModelStatusEvent of(ModelEntity model) {
        Instant now = Instant.now();
        return new ModelStatusEvent(
                "1.0",
                UUID.randomUUID().toString(),
                "/peer",
                "steward.model.status",
                now,
                new Data(
                        now.toEpochMilli(),
                        Map.of("created", model.version),
                        model.uuid,
                        model.name,
                        "waiting",
                        "NoNamespace",
                        "Waiting for the namespace " + model.name));
    }
}
