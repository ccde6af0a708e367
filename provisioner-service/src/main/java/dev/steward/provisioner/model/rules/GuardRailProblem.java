package dev.steward.provisioner.model.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Why a guard rail is not in force.
 *
 * @param holdsPods whether new pods have to wait for it
 */
public record GuardRailProblem(Reason reason, String message, boolean holdsPods) {
    private static final int SHORTEST_HIDDEN = 4;

    /** Returns the problem of an object that needs a write while the model allows none. */
    public static GuardRailProblem deferred(ObjectRef object, DesiredModel model, boolean holdsPods) {
        return model.isLocked()
                ? new GuardRailProblem(
                        Reason.MIGRATION_LOCK,
                        object + " is brought up to date once the migration has ended",
                        holdsPods)
                : new GuardRailProblem(
                        Reason.GUARD_RAILS_PENDING,
                        object + " is brought up to date once the model runs again",
                        holdsPods);
    }

    /** Returns the text without the values of the Secret, which a webhook may have quoted in its refusal. */
    public static String withoutValues(String text, KubernetesObject secret) {
        List<String> values = secret.at("data").fields().values().stream()
                .map(String::valueOf)
                .flatMap(value ->
                        Stream.of(value, new String(Base64.getDecoder().decode(value), UTF_8).strip()))
                .filter(value -> value.length() >= SHORTEST_HIDDEN)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String hidden = text;
        for (String value : values) {
            hidden = hidden.replace(value, "***");
        }
        return hidden;
    }

    /** Returns whether only someone else can solve it. No watch tells when they have. */
    boolean needsOthers() {
        return reason == Reason.NAME_TAKEN || reason == Reason.SECRET_MISSING;
    }
}
