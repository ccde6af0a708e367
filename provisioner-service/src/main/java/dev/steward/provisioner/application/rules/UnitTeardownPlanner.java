package dev.steward.provisioner.application.rules;

import dev.steward.events.EventLimits;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.UnitTeardown;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets the units from {@code target} up tear themselves down before their pods go. */
record UnitTeardownPlanner(
        LatestApplicationEvents events,
        ApplicationProgress progress,
        ObservedApplication observed,
        int target,
        Instant now) {
    /** Returns nothing once the replicas may fall to the target. */
    Optional<ApplicationPlan> plan() {
        return ApplicationPlan.writeAny(recalled()).or(this::mark).or(this::await);
    }

    /** Deletes the pod of a dead unit that is wanted again. A unit that had not finished its teardown keeps its pod. */
    private Stream<ApplicationWriteAction> recalled() {
        return progress.departures().stream()
                .filter(departure -> departure.ordinal() < target && departure.isDead(events))
                .flatMap(departure -> observed
                        .unit(departure.ordinal())
                        .filter(pod -> pod.uid().equals(departure.podUid()) && !pod.isTerminating())
                        .stream())
                .map(pod -> new ApplicationWriteAction.DeletePod(pod.summary().ref()));
    }

    private Optional<ApplicationPlan> mark() {
        var next = new TreeMap<Integer, DepartingUnit>();
        if (timeout().isPresent()) {
            progress.departures().stream()
                    .filter(one -> one.ordinal() >= target
                            && (one.ordinal() < replicas()
                                    || observed.unit(one.ordinal()).isPresent()))
                    .forEach(one -> next.put(one.ordinal(), one));
            observed.units().stream()
                    .filter(pod -> pod.ordinal() >= target && pod.ordinal() < replicas())
                    .forEach(pod -> next.put(pod.ordinal(), departure(pod, next.get(pod.ordinal()))));
        }
        List<DepartingUnit> departures = List.copyOf(next.values());
        return departures.equals(progress.departures())
                ? Optional.empty()
                : Optional.of(new ApplicationPlan.Store(progress.withDepartures(departures)));
    }

    /**
     * Chooses a version above any that the unit has answered, so that no earlier answer counts. A replaced pod gets a
     * new request.
     */
    private DepartingUnit departure(ObservedPod pod, @Nullable DepartingUnit known) {
        if (known != null && (known.podUid().equals(pod.uid()) || known.isDead(events))) {
            return known;
        }
        long used = Math.max(
                known == null ? 0 : known.dyingVersion(),
                EventVersionPrecedence.version(events.deathOf(pod.ordinal()).orElse(null)));
        long version = Math.min(Math.max(events.version(), used + 1), EventLimits.VERSION);
        return new DepartingUnit(pod.ordinal(), version, pod.uid(), known == null ? now : known.since());
    }

    private Optional<ApplicationPlan> await() {
        List<DepartingUnit> busy = progress.departures().stream()
                .filter(one -> one.ordinal() < replicas()
                        && !one.isDead(events)
                        && timeLeft(one).isPositive())
                .toList();
        return busy.stream()
                .map(this::timeLeft)
                .min(Comparator.naturalOrder())
                .map(left -> ApplicationPlan.report(Condition.waiting(
                                Reason.UNITS_DYING,
                                "Waiting for steward.unit.dead of unit "
                                        + StatusMessagePhrases.listed(busy.stream()
                                                .map(DepartingUnit::ordinal)
                                                .toList()))
                        .recheckWithin(left)));
    }

    private Duration timeLeft(DepartingUnit departure) {
        return Duration.between(now, departure.since().plus(timeout().orElse(Duration.ZERO)));
    }

    private Optional<Duration> timeout() {
        return events.lastSpecification().map(Specification::unitTeardown).map(UnitTeardown::timeout);
    }

    private int replicas() {
        return observed.unitWorkload()
                .flatMap(ObservedObject::writable)
                .map(WorkloadKindHandler::replicas)
                .orElse(0);
    }
}
