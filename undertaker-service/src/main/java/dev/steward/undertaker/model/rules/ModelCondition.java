package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model's status, with the reason for it and what is in the way. */
public record ModelCondition(
        Status status, @Nullable Reason reason, String message, List<ModelDestroyBlocker> blockers) {
    static ModelCondition settled(Status status) {
        return new ModelCondition(status, null, "", List.of());
    }

    static ModelCondition waiting(Reason reason, String message) {
        return new ModelCondition(Status.WAITING, reason, message, List.of());
    }

    static ModelCondition waitingOut(KubernetesCallFailure failure) {
        return waiting(failure.reason(), failure.message());
    }

    /** Returns a wait for a task of the provisioner, such as "pause the model". */
    static ModelCondition awaitingProvisioner(Reason reason, String task) {
        return waiting(reason, "Waiting for the provisioner to " + task);
    }

    static ModelCondition migrationLock(Status status, String message, ModelName model) {
        return new ModelCondition(
                status,
                Reason.MIGRATION_LOCK,
                message,
                List.of(new ModelDestroyBlocker("Migration", model.value(), "holds the model's lock")));
    }

    /** Appends a sentence to the message. Either may be empty. */
    ModelCondition withSentence(String sentence) {
        String separator = message.isEmpty() || sentence.isEmpty() ? "" : ". ";
        return new ModelCondition(status, reason, message + separator + sentence, blockers);
    }

    ModelCondition withFailure(KubernetesCallFailure failure) {
        var cluster = new ModelDestroyBlocker("Cluster", "kubernetes", failure.message());
        return new ModelCondition(
                status,
                failure.reason(),
                message + ". " + failure.message(),
                Stream.concat(Stream.of(cluster), blockers.stream()).toList());
    }
}
