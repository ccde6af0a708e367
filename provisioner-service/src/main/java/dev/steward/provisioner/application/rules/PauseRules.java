package dev.steward.provisioner.application.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Optional;

/** Holds back what a paused model's application would do next, and names it in the report instead. */
final class PauseRules {
    private PauseRules() {}

    static ApplicationPlan hold(ApplicationPlan next, ApplicationProgress progress, ObservedApplication observed) {
        return switch (next) {
            case ApplicationPlan.Report _ -> next;
            case ApplicationPlan.Store(ApplicationProgress step) ->
                begunBy(step, progress, observed)
                        .map(work -> ApplicationPlan.report(waiting(work)))
                        .orElse(next);
            case ApplicationPlan.Write write -> {
                ApplicationWriteAction first = write.actions().getFirst();
                yield ApplicationPlan.report(waiting(describe(first, observed)).about(first.object()));
            }
        };
    }

    /** Returns the work that storing this step would begin. Any other step only records what has happened. */
    private static Optional<String> begunBy(
            ApplicationProgress step, ApplicationProgress progress, ObservedApplication observed) {
        if (step.stage().isRemoval() && !progress.stage().isRemoval()) {
            return Optional.of("The removal");
        }
        if (progress.beginsDeployment(step, observed)) {
            return Optional.of("The deployment");
        }
        List<Integer> units = step.departures().stream()
                .filter(departure -> !progress.departures().contains(departure))
                .map(DepartingUnit::ordinal)
                .toList();
        return units.isEmpty()
                ? Optional.empty()
                : Optional.of("The teardown of unit " + StatusMessagePhrases.listed(units));
    }

    private static String describe(ApplicationWriteAction action, ObservedApplication observed) {
        return switch (action) {
            case ApplicationWriteAction.Put(ObjectRef ref) ->
                describePut(observed.object(ref).orElseThrow());
            case ApplicationWriteAction.Scale(var _, int replicas) -> "scaling it to " + replicas;
            case ApplicationWriteAction.ResizeClaim(var _, String size, var _) -> "resizing it to " + size;
            case ApplicationWriteAction.Adopt _, ApplicationWriteAction.LabelClaim _ -> "adopting it";
            case ApplicationWriteAction.RestartPods _ -> "restarting its pods with the new password";
            case ApplicationWriteAction.Resume _, ApplicationWriteAction.ResumeDependent _ -> "resuming it";
            case ApplicationWriteAction.Suspend _, ApplicationWriteAction.SuspendDependent _ -> "suspending it";
            case ApplicationWriteAction.Reclaim _,
                    ApplicationWriteAction.Repoint _,
                    ApplicationWriteAction.DisownClaim _ -> "repairing it";
            case ApplicationWriteAction.Delete _,
                    ApplicationWriteAction.DeletePod _,
                    ApplicationWriteAction.DeleteClaim _,
                    ApplicationWriteAction.DeleteEarlierTrust _,
                    ApplicationWriteAction.DeleteLegacy _ -> "deleting it";
        };
    }

    private static String describePut(ObservedObject object) {
        KubernetesObject live = object.live();
        return live == null
                ? "creating it"
                : object.kind().matcher().differences(object.manifest(), live).stream()
                        .findFirst()
                        .map(field -> "updating " + field)
                        .orElse("updating it");
    }

    private static Condition waiting(String work) {
        return Condition.waiting(Reason.MODEL_PAUSED, work + " waits, because the model is paused");
    }
}
