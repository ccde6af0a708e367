package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.provisioner.application.render.DesiredReplicas;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Plans the replicas of an application's workloads, and the end of their suspension. */
final class ScalePlanner {
    private final ObservedApplication observed;
    private final boolean isChangeMade;
    private final boolean mayGrow;

    /**
     * @param isChangeMade replicas that a manifest states are part of the change, and are blocked with it. An event's
     *     scale is applied anyway.
     */
    ScalePlanner(ObservedApplication observed, boolean isChangeMade) {
        this.observed = observed;
        this.isChangeMade = isChangeMade;
        this.mayGrow = ApplicationSizeLimits.exceeded(observed).isEmpty();
    }

    /** Scales the chosen workloads. One that is suspended gets its replicas when it is resumed. */
    Optional<ApplicationPlan> scale(Predicate<ObservedObject> isChosen) {
        return ApplicationPlan.writeAny(observed.objects().stream()
                .filter(object ->
                        object.replicas().isPresent() && object.state().isWritable() && !object.isSuspended())
                .filter(isChosen)
                .filter(object -> object.replicasUnlessSuspended() != target(object)
                        || !StatefulSetKindHandler.keepsClaims(requireNonNull(object.live())))
                .map(object -> new ApplicationWriteAction.Scale(object.ref(), target(object))));
    }

    /** Resumes the chosen objects. Dependents come first, because only their controller's mark makes Steward look for them. */
    Optional<ApplicationPlan> resume(Predicate<ObservedObject> isChosen) {
        return ApplicationPlan.writeAny(observed.objects().stream()
                .filter(ScalePlanner::isResumable)
                .filter(isChosen)
                .flatMap(object -> Stream.<ApplicationWriteAction>concat(
                        object.dependents().stream()
                                .filter(ScalePlanner::isResumable)
                                .map(dependent ->
                                        new ApplicationWriteAction.ResumeDependent(object.ref(), dependent.ref())),
                        Stream.of(new ApplicationWriteAction.Resume(
                                object.ref(),
                                object.replicas().map(_ -> target(object)).orElse(null))))));
    }

    private static boolean isResumable(ObservedObject object) {
        return object.isSuspended() && object.state().isWritable();
    }

    private int target(ObservedObject workload) {
        int current = workload.replicasUnlessSuspended();
        boolean isObeyed = isChangeMade || workload.replicas().orElseThrow().source() == DesiredReplicas.Source.EVENT;
        int wanted = isObeyed ? workload.targetReplicas() : current;
        return mayGrow ? wanted : Math.min(wanted, current);
    }
}
