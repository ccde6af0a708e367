package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of a model.
 *
 * @param name The model's name. It is absent until the model's {@code created} event has arrived.
 * @param status {@code available} means that the namespace exists. Steward keeps retrying in {@code blocked}.
 * @param blockers What the model is waiting for now.
 * @param leftovers What stays behind: whatever a forced destroy skipped, and volumes that outlive the model.
 * @param deadline When a forced destroy stops waiting.
 */
public record ModelStatus(
        long sequence,
        Map<String, Long> observed,
        ModelUuid modelUuid,
        @Nullable ModelName name,
        Status status,
        @Nullable String reason,
        String message,
        List<Blocker> blockers,
        List<Resource> leftovers,
        @Nullable Instant deadline)
        implements Report {
    public enum Status implements JsonEnum {
        WAITING,
        AVAILABLE,
        BLOCKED,
        DESTROYING,
        DEAD,
        REMOVED,
        RELEASED
    }

    public ModelStatus {
        observed = ImmutableCopy.sorted(observed);
        reason = SafeText.reportableOrNull(reason);
        message = SafeText.reportable(message);
        blockers = ImmutableCopy.list(blockers);
        leftovers = ImmutableCopy.list(leftovers);
    }

    @Override
    public String key() {
        return modelUuid.value();
    }

    @Override
    public ModelStatus withSequence(long sequence) {
        return new ModelStatus(
                sequence, observed, modelUuid, name, status, reason, message, blockers, leftovers, deadline);
    }
}
