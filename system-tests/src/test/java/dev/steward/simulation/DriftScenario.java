package dev.steward.simulation;

import static dev.steward.simulation.DataLossWarningChecker.warning;
import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.simulation.DriftInjector.Drift;
import java.time.Duration;
import java.util.List;

/**
 * Injects one drift into an active application, at a time without faults. Steward then misses nothing, so it has to
 * repair, yield or warn exactly as documented.
 *
 * @param before the application's StatefulSet
 * @param isScaleStated an event has stated the replicas, so that they are Steward's
 */
record DriftScenario(Simulation simulation, SimulatedObject before, boolean isScaleStated) {
    private static final Duration AUTOSCALER_PERIOD = Duration.ofSeconds(15);
    private static final int ROUNDS_OF_A_FIGHT = 8;

    void run() {
        // Few histories end with a dropped variable that a rollback could bring back, so none of those is wasted.
        if (!droppedVariables().isEmpty()) {
            attempt(Drift.ROLL_BACK);
        } else if (simulation.random.oneIn(8)) {
            fight();
        } else {
            attempt(simulation.random.among(List.of(Drift.values())));
        }
    }

    private void attempt(Drift kind) {
        simulation.drift.inject(kind, before);
        if (kind == Drift.FILL_QUOTA) {
            simulation.drift.inject(Drift.DELETE_POD, before);
        }
        simulation.settle();
        switch (kind) {
            case EDIT_IMAGE ->
                requireRepaired(DriftInjector.PERSON + " changed spec.template.spec.containers[main].image");
            case ADD_VARIABLE ->
                require(
                        set().template.variables().contains(DriftInjector.ADDED_VARIABLE),
                        "What others have added themselves stays",
                        set().template);
            case ROLL_BACK ->
                require(
                        droppedVariables().stream().noneMatch(set().template.variables()::contains),
                        "What a rollback brings back goes again",
                        set().template);
            case SCALE -> checkScale(DriftInjector.PERSON);
            case DELETE_WORKLOAD, DELETE_OTHER_OBJECT -> requireRepaired("someone deleted it");
            case FILL_QUOTA ->
                require(
                        before.replicas == 0 || Reason.PODS_REFUSED.matches(report().reason()),
                        "A full quota is named",
                        report());
            // These call only for what holds at every step, and for convergence.
            case DELETE_POD, DELETE_CLAIM, DELETE_SECRET, DELETE_NAMESPACE, INSTALL_WEBHOOK -> {}
        }
    }

    /** An autoscaler that the specification knows nothing of sets the replicas each time that it looks. */
    private void fight() {
        int wish = before.replicas + 1;
        for (int round = 0; round < ROUNDS_OF_A_FIGHT; round++) {
            if (set().replicas != wish) {
                simulation.drift.scale(set(), wish, DriftInjector.AUTOSCALER);
            }
            simulation.runFor(AUTOSCALER_PERIOD);
            boolean isAdmitted = report().status() != Status.ACTIVE
                    || !warning(report(), Reason.REPAIRED).isEmpty();
            require(!isScaleStated || isAdmitted, "Active is never reported over a fight without a word", report());
        }
        if (!isScaleStated) {
            require(
                    report().status() == Status.ACTIVE && report().scale() == wish,
                    "Open replicas are yielded",
                    report());
        } else if (!EventHistoryGenerator.hasTeardown(before.appliedTemplate.token())) {
            // A teardown makes each round so long that every repair counts as having held.
            require(
                    report().status() == Status.BLOCKED && report().message().contains(DriftInjector.AUTOSCALER),
                    "A lasting fight blocks, and names the other side",
                    report());
        }
        simulation.settle();
        checkScale(DriftInjector.AUTOSCALER);
    }

    private void checkScale(String manager) {
        if (isScaleStated) {
            requireRepaired(manager + " changed spec.replicas");
        }
        require((set().replicas == before.replicas) == isScaleStated, "Only a stated scale is put back", report());
    }

    /** Returns the variables that the previous specification was reported active with, and that the present one lacks. */
    private List<String> droppedVariables() {
        SimulatedPodTemplate previous = before.previousTemplate;
        return previous == null || !simulation.warnings.wasActive(report().key(), previous.token())
                ? List.of()
                : EventHistoryGenerator.variablesOf(previous.token()).stream()
                        .filter(name -> !before.template.variables().contains(name))
                        .toList();
    }

    private void requireRepaired(String change) {
        require(warning(report(), Reason.REPAIRED).contains(change), "A repair is named", report());
    }

    private SimulatedObject set() {
        return simulation.cluster.get(before.key);
    }

    private ApplicationStatus report() {
        return simulation.lastReportOn(before);
    }
}
