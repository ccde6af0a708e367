package dev.steward.runtime.testservice;

import dev.steward.events.Message;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.work.WorkKey;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Builds keys, events and reports for the {@link StubServiceApplication}. */
public final class StubServiceEventFactory {
    private StubServiceEventFactory() {}

    /** Returns the key of an application in a new model. */
    public static WorkKey newKey() {
        return new WorkKey(UUID.randomUUID().toString(), "db");
    }

    public static WorkKey sibling(WorkKey key, String item) {
        return new WorkKey(key.subject(), item);
    }

    public static byte[] scaled(WorkKey key, long version, int scale) {
        return structured(
                new ApplicationScaled(new ModelUuid(key.subject()), new ApplicationName(key.item()), version, scale));
    }

    public static byte[] structured(Message message) {
        return Codec.encode(new Envelope(UUID.randomUUID().toString(), "/test", null, message));
    }

    public static ApplicationStatus status(WorkKey key, long version, int scale) {
        return status(key, version, scale, List.of());
    }

    public static ApplicationStatus status(WorkKey key, long version, int scale, List<String> retainedVolumes) {
        return new ApplicationStatus(
                0,
                Map.of("application", version),
                new ModelUuid(key.subject()),
                new ApplicationName(key.item()),
                ApplicationStatus.Status.ACTIVE,
                null,
                "",
                scale,
                scale,
                retainedVolumes,
                false,
                List.of(),
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }
}
