package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.ModelUuid;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of an application and its units.
 *
 * @param status {@code active} means that exactly {@code scale} pods are ready, all on the current specification, and
 *     that each of the {@code objects} is ready. {@code suspended} means that its model is suspended or retired, and
 *     that Steward's pods have gone. Steward keeps retrying in {@code blocked} and {@code error}.
 * @param scale The desired number of units. If there are only {@code objects}, it is the sum of their replicas.
 * @param readyUnits The number of ready pods.
 * @param retainedVolumes The storage that is kept although no unit uses it.
 * @param trusted Whether the application has rights over the cluster now.
 * @param addresses Where its Service, its load balancers and its Ingresses are reached.
 * @param passwordHash Juju's hash of the agent's password: the first 18 bytes of its SHA-512, in Base64.
 * @param units Each unit, including those that are departing.
 * @param objects Each of the stated {@code objects}, and those that are being pruned.
 * @param images The images of the specification that has been applied.
 * @param warnings Problems that a person should know about, even if the status is fine.
 */
public record ApplicationStatus(
        long sequence,
        Map<String, Long> observed,
        ModelUuid modelUuid,
        ApplicationName name,
        Status status,
        @Nullable String reason,
        String message,
        int scale,
        int readyUnits,
        List<String> retainedVolumes,
        boolean trusted,
        List<String> addresses,
        @Nullable String passwordHash,
        List<Unit> units,
        List<ObjectStatus> objects,
        List<String> images,
        List<Warning> warnings)
        implements Report {
    public enum Status implements JsonEnum {
        WAITING,
        ACTIVE,
        SUSPENDED,
        BLOCKED,
        ERROR,
        TERMINATING,
        REMOVED
    }

    public ApplicationStatus {
        observed = ImmutableCopy.sorted(observed);
        reason = SafeText.reportableOrNull(reason);
        message = SafeText.reportable(message);
        retainedVolumes = ImmutableCopy.texts(retainedVolumes);
        addresses = ImmutableCopy.texts(addresses);
        passwordHash = SafeText.reportableOrNull(passwordHash);
        units = ImmutableCopy.list(units);
        objects = ImmutableCopy.list(objects);
        images = ImmutableCopy.texts(images);
        warnings = ImmutableCopy.list(warnings);
    }

    @Override
    public String key() {
        return modelUuid + "/" + name;
    }

    @Override
    public ApplicationStatus withSequence(long sequence) {
        return new ApplicationStatus(
                sequence,
                observed,
                modelUuid,
                name,
                status,
                reason,
                message,
                scale,
                readyUnits,
                retainedVolumes,
                trusted,
                addresses,
                passwordHash,
                units,
                objects,
                images,
                warnings);
    }
}
