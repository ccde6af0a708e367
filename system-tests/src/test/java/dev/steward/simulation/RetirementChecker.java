package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.StateMessage;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelUuid;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that a destroy is accepted only when it is due, that nothing goes before that, and that the acceptance is final. */
final class RetirementChecker {
    /** A restore that comes within this time of the deadline races it. */
    private static final Duration RACE = Duration.ofSeconds(1);

    private static final Set<ModelStatus.Status> LIVING = EnumSet.of(
            ModelStatus.Status.AVAILABLE,
            ModelStatus.Status.PAUSED,
            ModelStatus.Status.SUSPENDED,
            ModelStatus.Status.RETIRED);
    private static final Set<ModelStatus.Status> GOING =
            EnumSet.of(ModelStatus.Status.DESTROYING, ModelStatus.Status.DEAD, ModelStatus.Status.REMOVED);

    private final Simulation simulation;
    private final SentEvents sent;
    private final Set<ModelUuid> committedAcceptances = new HashSet<>();
    private final Set<ModelUuid> publishedAcceptances = new HashSet<>();

    /** These models' acceptances were on Kafka when the undertaker's database was restored. */
    private final Set<ModelUuid> acceptedBeforeRestore = new HashSet<>();

    RetirementChecker(Simulation simulation) {
        this.simulation = simulation;
        this.sent = simulation.sent;
    }

    /** Returns whether the acceptance is on Kafka. Until then, it can be lost with the database. */
    boolean isAccepted(ModelUuid model) {
        return publishedAcceptances.contains(model);
    }

    boolean wasEverRetired(ModelUuid model) {
        return sent.of(ModelDying.class, model.value())
                .anyMatch(dying -> earliestTimeOf(dying).isPresent());
    }

    /** Returns the time until which the event retires its model, or nothing if it is to be destroyed at once. */
    Optional<Instant> earliestTimeOf(ModelDying dying) {
        Optional<Instant> notBefore = Optional.ofNullable(dying.notBefore());
        if (simulation.minDestroyDelay.isZero()) {
            return notBefore;
        }
        long withdrawn = sent.highest(
                        ModelRestored.class, dying.key(), restored -> restored.version() < dying.version())
                .map(Event::version)
                .orElse(0L);
        Instant delayed = sent.of(ModelDying.class, dying.key())
                .filter(other -> other.version() > withdrawn)
                .map(sent::timeOf)
                .findFirst()
                .orElseThrow()
                .plus(simulation.minDestroyDelay);
        return notBefore.filter(delayed::isBefore).or(() -> Optional.of(delayed));
    }

    void checkCommitted(StateMessage statement) {
        if (statement instanceof ModelDestroyState life
                && life.accepted()
                && committedAcceptances.add(life.modelUuid())) {
            checkDue(life.modelUuid());
        } else if (statement instanceof ModelStatus report) {
            boolean isAccepted = isAccepted(report.modelUuid());
            require(
                    isAccepted || !GOING.contains(report.status()),
                    "A destroy is reported only once it is final",
                    report);
            if (acceptedBeforeRestore.contains(report.modelUuid())
                    && sent.standingDestroy(report.key()).isEmpty()) {
                simulation.reached(SimulationCoverageGoal.ACCEPTANCE_OUTLIVES_THE_DATABASE);
            }
            require(!isAccepted || !LIVING.contains(report.status()), "A destroyed model never lives again", report);
        }
    }

    void checkPublished(StateMessage statement) {
        if (statement instanceof ModelDestroyState life
                && life.accepted()
                && publishedAcceptances.add(life.modelUuid())) {
            checkDue(life.modelUuid());
        }
    }

    void noteUndertakerRestored() {
        acceptedBeforeRestore.addAll(publishedAcceptances);
    }

    /** Counts the ways in which a model that ends whole and running has escaped its destroy. */
    void noteSurvivor(ModelUuid model) {
        sent.of(ModelDying.class, model.value())
                .forEach(dying -> sent.of(ModelRestored.class, model.value())
                        .filter(restored -> restored.version() >= dying.version())
                        .findFirst()
                        .ifPresent(restored -> simulation.reached(situationOf(dying, restored))));
    }

    private SimulationCoverageGoal situationOf(ModelDying dying, ModelRestored restored) {
        if (restored.version() == dying.version()) {
            return SimulationCoverageGoal.RESTORED_ON_AN_EQUAL_VERSION;
        }
        return earliestTimeOf(dying)
                .map(time -> Duration.between(sent.timeOf(restored), time).abs().compareTo(RACE) < 0
                        ? SimulationCoverageGoal.RESTORED_AT_THE_LAST_MOMENT
                        : SimulationCoverageGoal.RESTORED_WHILE_RETIRED)
                .orElse(SimulationCoverageGoal.RESTORED_BEFORE_AN_IMMEDIATE_DESTROY);
    }

    /** The undertaker may not have read the latest events, so any that it has not reported as outranked can justify it. */
    private void checkDue(ModelUuid model) {
        ModelStatus last = simulation.lastPublished(ModelStatus.class, model.value());
        long observed = last == null ? 0 : last.observed().getOrDefault("dying", 0L);
        List<ModelDying> due = sent.of(ModelDying.class, model.value())
                .filter(dying -> dying.version() >= observed)
                .filter(dying ->
                        earliestTimeOf(dying).map(simulation.clock::hasReached).orElse(true))
                .toList();
        require(!due.isEmpty(), "No destroy is accepted before its time", model);
        require(!due.stream().allMatch(this::wasOverruledInTime), "A restore that came in time wins", due);
        if (due.stream().allMatch(dying -> dying.notBefore() != null)) {
            simulation.reached(SimulationCoverageGoal.DESTROYED_AFTER_ITS_RETIREMENT);
        } else if (simulation.minDestroyDelay.isPositive()) {
            simulation.reached(SimulationCoverageGoal.DESTROYED_AFTER_THE_LEAST_WAITING_TIME);
        }
    }

    /** Returns whether Kafka had a restore, or a newer {@code dying}, before the event's time came. */
    private boolean wasOverruledInTime(ModelDying dying) {
        Instant time = earliestTimeOf(dying).orElse(Instant.MIN);
        return Stream.<Event>concat(
                        sent.of(ModelRestored.class, dying.key())
                                .filter(restored -> restored.version() >= dying.version()),
                        sent.of(ModelDying.class, dying.key()).filter(newer -> newer.version() > dying.version()))
                .anyMatch(event -> sent.timeOf(event).isBefore(time));
    }
}
