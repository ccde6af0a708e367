package dev.steward.provisioner.application.rules;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides an application's status once there is nothing left to write. */
final class ApplicationHealth {
    /** These reasons say only that a rollout is in progress, so any other reason is reported first. */
    private static final Set<Reason> PROGRESS = Set.of(Reason.UNITS_NOT_READY, Reason.OBJECTS_NOT_READY);

    private ApplicationHealth() {}

    static Condition of(ApplicationProgress progress, ObservedApplication observed) {
        Stream<Condition> units = observed.unitWorkload().filter(ObservedObject::isDesired).stream()
                .map(workload -> withStorage(UnitReadinessCheck.of(workload, observed), workload, observed));
        Stream<Condition> objects = observed.objects().stream()
                .filter(object ->
                        object.isDesired() ? object.isStated() : object.ours().isPresent())
                .map(object -> of(object, progress, observed).about(object.ref()));
        List<Condition> open = Stream.concat(units, objects)
                .filter(condition -> condition.status() != Status.ACTIVE)
                .sorted(comparingInt(ApplicationHealth::rank))
                .toList();
        if (open.isEmpty()) {
            return Condition.ACTIVE;
        }
        Condition worst = open.getFirst();
        for (Condition other : open) {
            worst = worst.recheckWithin(other.recheck());
        }
        return worst.status() == Status.TERMINATING ? worst.withStatus(Status.WAITING) : worst;
    }

    /** Returns the condition of one object, which must be desired or owned by the application. */
    static Condition of(ObservedObject object, ApplicationProgress progress, ObservedApplication observed) {
        if (!object.isDesired()) {
            return Condition.waiting(
                            Reason.OBJECTS_REMAIN,
                            object.state() == ObjectSyncState.TERMINATING
                                    ? "it is being deleted"
                                    : "it has yet to be deleted")
                    .withStatus(Status.TERMINATING);
        }
        return JobRunOnceRules.outcome(object, progress).orElseGet(() -> {
            if (object.state() != ObjectSyncState.IN_SYNC) {
                return Condition.waiting(
                        Reason.OBJECTS_NOT_READY,
                        object.ours().isPresent() ? "it has yet to be changed" : "it has yet to be created");
            }
            KubernetesObject live = requireNonNull(object.live());
            Condition own = object.kind().unready(live).orElse(Condition.ACTIVE);
            return own.reason() == Reason.OBJECTS_NOT_READY
                    ? new PodDiagnosis(object, object.kind().currentPods(live, object.pods()), observed)
                            .cause()
                            .orElse(own)
                    : withStorage(own, object, observed);
        });
    }

    private static Condition withStorage(Condition own, ObservedObject object, ObservedApplication observed) {
        return own.status() == Status.ACTIVE
                ? VolumeClaimTemplateRules.tooSmall(object, observed).orElse(own)
                : own;
    }

    private static int rank(Condition condition) {
        return switch (condition.status()) {
            case BLOCKED -> 0;
            case ERROR -> 1;
            case WAITING -> PROGRESS.contains(condition.reason()) ? 3 : 2;
            case TERMINATING, ACTIVE, SUSPENDED, REMOVED -> 4;
        };
    }
}
