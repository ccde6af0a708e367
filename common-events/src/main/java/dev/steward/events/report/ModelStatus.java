package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.ClusterName;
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
 * @param status {@code available} means that the namespace exists and its guard rails are in force. In
 *     {@code suspended} and {@code retired}, none of Steward's pods runs. Steward keeps retrying in {@code blocked}.
 * @param blockers What the model is waiting for now.
 * @param leftovers What stays behind: whatever a forced destroy skipped, and volumes that outlive the model.
 * @param deadline When a retired model will be destroyed, or when a forced destroy stops waiting.
 * @param cluster The model's cluster. It is absent until the model's {@code created} event has arrived.
 * @param labels The labels that the model's {@code created} event states.
 * @param warnings Problems that a person should know about, even if the status is fine.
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
        @Nullable Instant deadline,
        @Nullable ClusterName cluster,
        Map<String, String> labels,
        List<Warning> warnings)
        implements Report {
    public enum Status implements JsonEnum {
        WAITING,
        AVAILABLE,
        PAUSED,
        SUSPENDED,
        RETIRED,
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
        labels = ImmutableCopy.sorted(labels);
        warnings = ImmutableCopy.list(warnings);
    }

    @Override
    public String key() {
        return modelUuid.value();
    }

    @Override
    public ModelStatus withSequence(long sequence) {
        return new ModelStatus(
                sequence, observed, modelUuid, name, status, reason, message, blockers, leftovers, deadline, cluster,
                labels, warnings);
    }
}
