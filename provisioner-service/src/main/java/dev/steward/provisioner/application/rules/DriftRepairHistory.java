package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.joining;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.provisioner.kinds.Condition;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Distinguishes a repair from a change of the specification, and remembers the repairs. Once an object matches its manifest, it is
 * written again only if someone else changes it. The names of these components are the stored format.
 *
 * @param versions the versions of the events for which the other components hold
 * @param settled the objects that have matched their manifests, by kind and name
 * @param scaled the workloads that have reached the wanted number of replicas
 * @param repairs the latest of each object, the newest last
 */
public record DriftRepairHistory(
        List<Long> versions, Set<String> settled, Set<String> scaled, List<DriftRepair> repairs) {
    static final DriftRepairHistory NONE = new DriftRepairHistory(List.of(), Set.of(), Set.of(), List.of());

    private static final int MOST_REPAIRS = 20;
    private static final Set<Status> NO_TROUBLE = Set.of(Status.ACTIVE, Status.WAITING, Status.SUSPENDED);

    DriftRepairHistory observing(LatestApplicationEvents events, ObservedApplication observed) {
        DriftRepairHistory known = under(events);
        if (!observed.namespace().isWritable()) {
            // Without a namespace no object is seen. The history stays, so that creating them again counts as a repair.
            return known;
        }
        var nextSettled = new TreeSet<String>();
        var nextScaled = new TreeSet<String>();
        for (ObservedObject object : observed.objects()) {
            String key = object.ref().toString();
            if (object.isDesired() && (object.state() == ObjectSyncState.IN_SYNC || known.settled.contains(key))) {
                nextSettled.add(key);
            }
            if (object.hasItsReplicas() || known.scaled.contains(key)) {
                nextScaled.add(key);
            }
        }
        return new DriftRepairHistory(known.versions, nextSettled, nextScaled, known.repairs);
    }

    /** Adds the repairs among these writes, which have been made. */
    DriftRepairHistory after(
            ApplicationPlan.Write plan, LatestApplicationEvents events, ObservedApplication observed, Instant now) {
        DriftRepairHistory known = under(events);
        Map<String, String> changes = known.undoneBy(plan, observed);
        var next = new LinkedHashMap<String, DriftRepair>();
        // The start and the end of a suspension change what there is to fight over.
        boolean endsFights =
                changes.isEmpty() && plan.actions().stream().anyMatch(DriftRepairHistory::isSuspendOrResume);
        (endsFights ? known.outsideAFight() : known).repairs.forEach(repair -> next.put(repair.object(), repair));
        changes.forEach((object, change) -> next.putLast(
                object,
                next.containsKey(object)
                        ? next.get(object).followedBy(change, now)
                        : new DriftRepair(object, change, 1, now)));
        // An object may take several writes, as when it is replaced, and only the first can be a repair.
        var nextSettled = new TreeSet<>(known.settled);
        plan.actions().stream()
                .filter(action -> !isSuspendOrResume(action))
                .forEach(action -> nextSettled.remove(action.object().toString()));
        return new DriftRepairHistory(
                known.versions,
                nextSettled,
                known.scaled,
                next.values().stream()
                        .skip(Math.max(0, next.size() - MOST_REPAIRS))
                        .toList());
    }

    /** In a fight, Steward repairs ever more slowly, and the application is blocked until a repair has held. */
    ApplicationPlan withFightBackoff(
            ApplicationPlan plan, DesiredApplication desired, ObservedApplication observed, Instant now) {
        DriftRepairHistory known = under(desired.events());
        String advice = desired.isSuspended()
                ? "let the model run"
                : "change the specification to agree with it; with autoscaled, others set the replicas";
        for (DriftRepair repair : known.repairs) {
            Duration left = switch (plan) {
                case ApplicationPlan.Write write
                when repair.pauseLeft(now).isPositive()
                        && known.undoneBy(write, observed).containsKey(repair.object()) -> repair.pauseLeft(now);
                case ApplicationPlan.Report(Condition condition)
                when NO_TROUBLE.contains(condition.status()) -> repair.fightLeft(now);
                default -> Duration.ZERO;
            };
            if (left.isPositive()) {
                return ApplicationPlan.report(Condition.blocked(
                                Reason.CONTESTED,
                                repair.describe() + ", and does so again after each repair. Stop that, or " + advice)
                        .recheckWithin(left));
            }
        }
        return plan;
    }

    DriftRepairHistory outsideAFight() {
        return new DriftRepairHistory(
                versions,
                settled,
                scaled,
                repairs.stream().map(DriftRepair::outsideAFight).toList());
    }

    Optional<String> describe() {
        return repairs.isEmpty()
                ? Optional.empty()
                : Optional.of("Steward has undone these changes. "
                        + repairs.stream().map(DriftRepair::describe).sorted().collect(joining("; ")));
    }

    /** Forgets which objects had settled if a newer event has arrived, because a write is then no repair. */
    private DriftRepairHistory under(LatestApplicationEvents events) {
        List<Long> current = List.of(
                EventVersionPrecedence.version(events.desired()),
                EventVersionPrecedence.version(events.statedScale()),
                EventVersionPrecedence.version(events.removed()));
        return current.equals(versions)
                ? this
                : new DriftRepairHistory(current, Set.of(), Set.of(), repairs).outsideAFight();
    }

    private Map<String, String> undoneBy(ApplicationPlan.Write plan, ObservedApplication observed) {
        var changes = new LinkedHashMap<String, String>();
        for (ApplicationWriteAction action : plan.actions()) {
            String key = action.object().toString();
            boolean mayRepair = action instanceof ApplicationWriteAction.Reclaim
                    || isSuspendOrResume(action)
                    || (action instanceof ApplicationWriteAction.Scale ? scaled : settled).contains(key);
            observed.object(action.object())
                    .filter(_ -> mayRepair)
                    .flatMap(object -> ForeignChangeDetector.undoneBy(action, object))
                    .ifPresent(change -> changes.put(key, change));
        }
        return changes;
    }

    private static boolean isSuspendOrResume(ApplicationWriteAction action) {
        return action instanceof ApplicationWriteAction.Suspend
                || action instanceof ApplicationWriteAction.SuspendDependent
                || action instanceof ApplicationWriteAction.Resume
                || action instanceof ApplicationWriteAction.ResumeDependent;
    }
}
