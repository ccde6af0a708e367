package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether all of Steward's pods of an application have gone, and otherwise finds what is in the way. */
final class SuspensionCheck {
    /** No watch shows a CronJob's Jobs, or leads from their pods to the application. */
    private static final Duration DEPENDENTS_RECHECK = Duration.ofSeconds(1);

    private SuspensionCheck() {}

    /** Returns the id of the model's request to suspend, or null if there is none or the pods have yet to go. */
    static @Nullable String fulfilledRequest(
            DesiredApplication desired, ApplicationStage stage, ObservedApplication observed) {
        return desired.isSuspended() && awaited(desired, stage, observed).isEmpty()
                ? desired.model().runState().id()
                : null;
    }

    static Optional<Condition> awaited(
            DesiredApplication desired, ApplicationStage stage, ObservedApplication observed) {
        List<ObservedObject> own = observed.ownObjects();
        List<ObservedObject> dependents =
                own.stream().flatMap(object -> object.dependents().stream()).toList();
        // A unit may outlive its StatefulSet.
        List<ObservedPod> pods = Stream.concat(
                        desired.isOnlyObserved(stage) ? Stream.empty() : observed.units().stream(),
                        own.stream().flatMap(ObservedObject::allPods))
                .filter(pod -> !pod.hasEnded())
                .toList();
        return VolumeClaimTemplateRules.claimBeingDeleted(pods.stream(), observed)
                .or(() -> notSuspendable(own))
                .or(() -> pods.stream()
                        .findFirst()
                        .map(pod ->
                                Condition.waiting(Reason.SUSPENDING, "Waiting for the pod " + pod.name() + " to go"))
                        .or(() -> mayStartPods(own))
                        .or(() -> mayStartPods(dependents))
                        .map(wait -> wait.recheckWithin(dependents.isEmpty() ? null : DEPENDENTS_RECHECK)));
    }

    private static Optional<Condition> notSuspendable(List<ObservedObject> objects) {
        return objects.stream()
                .filter(object -> object.kind().suspensionSwitch().isEmpty()
                        && !object.kind()
                                .podTemplates(requireNonNull(object.live()))
                                .isEmpty())
                .findFirst()
                .map(object -> Condition.blocked(
                                Reason.NOT_SUSPENDABLE,
                                "Steward has no way to stop the pods of this kind. Delete it by hand; it is made again"
                                        + " when the model runs")
                        .about(object.ref()));
    }

    private static Optional<Condition> mayStartPods(List<ObservedObject> objects) {
        return objects.stream()
                .filter(object -> object.writable()
                        .filter(live -> object.kind().needsSuspending(live)
                                || !object.kind().hasStopped(live))
                        .isPresent())
                .findFirst()
                .map(object -> Condition.waiting(Reason.SUSPENDING, "its controller has yet to stop it")
                        .about(object.ref()));
    }
}
