package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.StateMessage;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks that a generated value changes only after the warning {@code SecretReplaced}, and that the warning has a cause. */
final class GeneratedSecretChecker {
    private final Simulation simulation;

    /** For each model, the keys that the provisioner has stated to be in force. */
    private final Map<ModelUuid, Set<String>> generatedKeys = new HashMap<>();

    private final Set<ModelUuid> warned = new HashSet<>();
    private final Set<ModelUuid> withLoss = new HashSet<>();

    GeneratedSecretChecker(Simulation simulation) {
        this.simulation = simulation;
    }

    /** Notes that a person has deleted the model's generated Secret, a key of it, or its namespace. */
    void noteLoss(ModelUuid model) {
        withLoss.add(model);
    }

    /** The provisioner knows of a loss only by its database. */
    void noteProvisionerRestored() {
        generatedKeys.clear();
    }

    void checkCommitted(StateMessage statement) {
        if (!(statement instanceof ModelWorkloads workloads) || workloads.guardRails() == null) {
            return;
        }
        ModelUuid model = workloads.modelUuid();
        ModelWorkloads.GuardRailStatus status = workloads.guardRails();
        if (status.warnings().stream().anyMatch(warning -> Reason.SECRET_REPLACED.matches(warning.reason()))) {
            require(withLoss.contains(model), "No warning comes without a cause", workloads);
            warned.add(model);
        } else {
            warned.remove(model);
        }
        if (status.reason() == null) {
            simulation
                    .sent
                    .of(ModelCreated.class, model.value())
                    .filter(event -> event.version() == status.createdVersion())
                    .flatMap(event -> event.guardRails().secrets().stream())
                    .forEach(secret -> generatedKeys
                            .computeIfAbsent(model, _ -> new HashSet<>())
                            .addAll(secret.generate()));
        }
    }

    /** Checks a write that is no late call. */
    void checkWrite(SimulatedKubernetesWrite write) {
        if (!write.target().is(Kind.SECRET)
                || !write.target().key.name().equals(GuardRailGenerator.GENERATED)
                || write.isDelete()) {
            return;
        }
        Map<String, Object> before =
                write.read() == null ? Map.of() : write.read().data();
        Map<String, Object> after = write.next().data();
        require(after.entrySet().containsAll(before.entrySet()), "A generated value is never overwritten", write);
        boolean replaces = generatedKeys.getOrDefault(write.by(), Set.of()).stream()
                .anyMatch(key -> after.containsKey(key) && !before.containsKey(key));
        if (replaces) {
            simulation.reached(SimulationCoverageGoal.GENERATED_SECRET_REPLACED);
            require(warned.contains(write.by()), "A generated Secret is replaced only after a warning", write);
        }
    }
}
