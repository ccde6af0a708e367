package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Plays the people who edit or delete a model's guard rails by hand. */
record GuardRailDriftInjector(Simulation simulation) {
    void injectAny() {
        anyGuardRail(_ -> true).ifPresent(this::damage);
    }

    /** Damages a guard rail of a running model at a time without faults. Steward then has to say what it has done. */
    void injectAndCheckWarning() {
        anyGuardRail(rail -> simulation.isLookedAfter(rail.model) && isStated(rail))
                .ifPresent(rail -> {
                    Reason expected = rail.key.name().equals(GuardRailGenerator.GENERATED)
                            ? Reason.SECRET_REPLACED
                            : Reason.REPAIRED;
                    damage(rail);
                    simulation.settle();
                    ModelStatus report = simulation.lastPublished(ModelStatus.class, rail.model.value());
                    require(
                            report.warnings().stream()
                                    .anyMatch(warning -> expected.matches(warning.reason())
                                            && warning.message().contains(rail.key.name())),
                            "The repair of a guard rail is named",
                            report);
                    simulation.reached(SimulationCoverageGoal.GUARD_RAIL_REPAIRED);
                });
    }

    private boolean isStated(SimulatedObject rail) {
        ModelCreated model =
                simulation.sent.highest(ModelCreated.class, rail.model.value()).orElseThrow();
        return ExpectedGuardRail.of(model, simulation.defaultNetwork).stream()
                .anyMatch(expected -> expected.names(rail));
    }

    private Optional<SimulatedObject> anyGuardRail(Predicate<SimulatedObject> test) {
        List<SimulatedObject> found =
                simulation.cluster.find(object -> object.isGuardRail() && !object.isStray() && test.test(object));
        return found.isEmpty() ? Optional.empty() : Optional.of(simulation.random.among(found));
    }

    private void damage(SimulatedObject rail) {
        boolean deletes = simulation.random.oneIn(2);
        simulation.trace(() -> "drift: " + (deletes ? "delete " : "edit ") + rail);
        simulation.guardRails.noteDisturbed(rail.model);
        if (rail.key.name().equals(GuardRailGenerator.GENERATED)) {
            simulation.generatedSecrets.noteLoss(rail.model);
        }
        if (deletes) {
            simulation.cluster.delete(rail);
            return;
        }
        KubernetesObject edited = switch (rail.key.kind()) {
            case QUOTA -> rail.manifest.with("999", "spec", "hard", "pods");
            case LIMIT_RANGE ->
                rail.manifest.with(List.of(Map.of("type", "Container", "max", Map.of("cpu", "999"))), "spec", "limits");
            case NETWORK_POLICY -> rail.manifest.with(List.of(Map.of()), "spec", "ingress");
            default -> rail.manifest.without("data", "user");
        };
        simulation.cluster.update(rail, it -> it.manifest = edited);
    }
}
