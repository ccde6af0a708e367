package dev.steward.provisioner.application.rules;

import dev.steward.events.report.Reason;
import dev.steward.provisioner.kinds.ApplyOrder;
import dev.steward.provisioner.kinds.Condition;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lets no write start a pod while the model's guard rails are not in force. */
record GuardRailsGate(ApplicationProgress progress, ObservedApplication observed) {
    /** A pod that waits for an account, a Secret or a claim starts once that is there, but none waits for these. */
    private static final Set<ApplyOrder> START_NO_POD = Set.of(ApplyOrder.ROLE, ApplyOrder.BINDING, ApplyOrder.NETWORK);

    /**
     * Returns the next step, unless it has to wait. Then it returns the first of the other steps, without its writes that
     * could start a pod, or else the wait.
     *
     * @param otherSteps is given the wait, and plans what may be done apart from the next step
     */
    ApplicationPlan admit(ApplicationPlan next, Function<Condition, Stream<ApplicationPlan>> otherSteps) {
        String awaited = observed.awaitedGuardRails();
        if (awaited == null || !couldStartPod(next)) {
            return next;
        }
        // A change to the namespace does not wake its applications.
        Condition wait = Condition.waiting(
                        Reason.GUARD_RAILS_PENDING,
                        StatusMessagePhrases.explained(
                                "No pod starts until the model's guard rails are in force", awaited))
                .polled();
        return otherSteps
                .apply(wait)
                .flatMap(step -> step instanceof ApplicationPlan.Write write
                        ? ApplicationPlan.writeAny(write.actions().stream().filter(action -> !couldStartPod(action)))
                                .stream()
                        : Stream.of(step))
                .findFirst()
                .orElse(ApplicationPlan.report(wait));
    }

    private boolean couldStartPod(ApplicationPlan plan) {
        return switch (plan) {
            case ApplicationPlan.Report _ -> false;
            case ApplicationPlan.Store(ApplicationProgress next) ->
                progress.beginsDeployment(next, observed)
                        && observed.objects().stream()
                                .filter(ObservedObject::isDesired)
                                .anyMatch(GuardRailsGate::concernsPods);
            case ApplicationPlan.Write write -> write.actions().stream().anyMatch(this::couldStartPod);
        };
    }

    private boolean couldStartPod(ApplicationWriteAction action) {
        return switch (action) {
            case ApplicationWriteAction.Put _, ApplicationWriteAction.Reclaim _ -> concernsPods(objectOf(action));
            case ApplicationWriteAction.Scale(var _, int replicas) ->
                replicas > objectOf(action).replicasUnlessSuspended();
            case ApplicationWriteAction.Adopt _,
                    ApplicationWriteAction.Resume _,
                    ApplicationWriteAction.ResumeDependent _,
                    ApplicationWriteAction.RestartPods _,
                    ApplicationWriteAction.DeletePod _ -> true;
            case ApplicationWriteAction.Suspend _,
                    ApplicationWriteAction.SuspendDependent _,
                    ApplicationWriteAction.Repoint _,
                    ApplicationWriteAction.ResizeClaim _,
                    ApplicationWriteAction.DisownClaim _,
                    ApplicationWriteAction.Delete _,
                    ApplicationWriteAction.DeleteClaim _,
                    ApplicationWriteAction.LabelClaim _,
                    ApplicationWriteAction.DeleteEarlierTrust _,
                    ApplicationWriteAction.DeleteLegacy _ -> false;
        };
    }

    private ObservedObject objectOf(ApplicationWriteAction action) {
        return observed.object(action.object()).orElseThrow();
    }

    private static boolean concernsPods(ObservedObject object) {
        return !START_NO_POD.contains(object.kind().order());
    }
}
