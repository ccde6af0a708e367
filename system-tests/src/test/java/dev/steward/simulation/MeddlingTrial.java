package dev.steward.simulation;

import static dev.steward.simulation.Invariants.require;
import static dev.steward.simulation.WarningWitness.warning;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.simulation.Meddler.Act;
import java.time.Duration;
import java.util.List;

/**
 * One act of meddling with an active application, at a time without faults. Steward then misses nothing, so it has to
 * repair, yield or say so exactly as the manual has it.
 *
 * @param before the application's StatefulSet
 * @param isScaleStated an event has stated the replicas, so that they are Steward's
 */
record MeddlingTrial(Simulation world, Thing before, boolean isScaleStated) {
    private static final Duration AUTOSCALER_PERIOD = Duration.ofSeconds(15);
    private static final int ROUNDS_OF_A_FIGHT = 8;

    void run() {
        // Few histories end with a dropped variable that a rollback could bring back, so none of those is wasted.
        if (!droppedVariables().isEmpty()) {
            attempt(Act.ROLL_BACK);
        } else if (world.chance.oneIn(8)) {
            fight();
        } else {
            attempt(world.chance.among(List.of(Act.values())));
        }
    }

    private void attempt(Act act) {
        world.meddler.act(act, before);
        if (act == Act.FILL_QUOTA) {
            world.meddler.act(Act.DELETE_POD, before);
        }
        world.settle();
        switch (act) {
            case EDIT_IMAGE -> requireRepaired(Meddler.PERSON + " changed spec.template.spec.containers[main].image");
            case ADD_VARIABLE ->
                require(
                        set().template.variables().contains(Meddler.ADDED_VARIABLE),
                        "What others have added themselves stays",
                        set().template);
            case ROLL_BACK ->
                require(
                        droppedVariables().stream().noneMatch(set().template.variables()::contains),
                        "What a rollback brings back goes again",
                        set().template);
            case SCALE -> checkScale(Meddler.PERSON);
            case DELETE_WORKLOAD, DELETE_ACCESSORY -> requireRepaired("someone deleted it");
            case FILL_QUOTA ->
                require(
                        before.replicas == 0 || "PodsRefused".equals(report().reason()),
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
                world.meddler.scale(set(), wish, Meddler.AUTOSCALER);
            }
            world.runFor(AUTOSCALER_PERIOD);
            boolean isAdmitted = report().status() != Status.ACTIVE
                    || !warning(report(), "Repaired").isEmpty();
            require(!isScaleStated || isAdmitted, "Active is never reported over a fight without a word", report());
        }
        if (!isScaleStated) {
            require(
                    report().status() == Status.ACTIVE && report().scale() == wish,
                    "Open replicas are yielded",
                    report());
        } else if (before.specification.unitTeardown() == null) {
            // A teardown makes each round so long that every repair counts as having held.
            require(
                    report().status() == Status.BLOCKED && report().message().contains(Meddler.AUTOSCALER),
                    "A lasting fight blocks, and names the other side",
                    report());
        }
        world.settle();
        checkScale(Meddler.AUTOSCALER);
    }

    private void checkScale(String manager) {
        if (isScaleStated) {
            requireRepaired(manager + " changed spec.replicas");
        }
        require((set().replicas == before.replicas) == isScaleStated, "Only a stated scale is put back", report());
    }

    /** Returns the variables that the previous specification was reported active with, and that the present one lacks. */
    private List<String> droppedVariables() {
        Template previous = before.previous;
        return previous == null || !world.witness.wasActive(report().key(), previous.token())
                ? List.of()
                : History.variablesOf(previous.token()).stream()
                        .filter(name -> !before.template.variables().contains(name))
                        .toList();
    }

    private void requireRepaired(String change) {
        require(warning(report(), "Repaired").contains(change), "A repair is named", report());
    }

    private Thing set() {
        return world.cluster.things.get(before.key);
    }

    private ApplicationStatus report() {
        return world.lastReportOn(before);
    }
}
