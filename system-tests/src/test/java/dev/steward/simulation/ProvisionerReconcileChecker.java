package dev.steward.simulation;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.ApplicationEntity;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.LatestApplicationEvents;
import dev.steward.provisioner.model.ModelEntity;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Follows one run of the provisioner through its ports, and checks its writes and its report against what it has read. */
final class ProvisionerReconcileChecker {
    private final Simulation simulation;
    private final long clusterVersionAtStart;
    private final List<SimulatedKubernetesWrite> made = new ArrayList<>();
    private final Map<Kind, List<SimulatedObject>> listed = new EnumMap<>(Kind.class);
    private List<SimulatedObject> cached = List.of();
    /** This is null in a model's run. */
    private ApplicationEntity row;

    private boolean isModelDestroying;
    private boolean isModelHalted;
    private ModelCreated created;

    ProvisionerReconcileChecker(Simulation simulation) {
        this.simulation = simulation;
        this.clusterVersionAtStart = simulation.cluster.version();
    }

    void sawRow(ApplicationEntity application) {
        row = application;
    }

    void sawRow(ModelEntity model) {
        isModelDestroying = model.wanted().destroying();
        isModelHalted = model.wanted().runState().state() != ModelRunState.RUNNING;
        created = model.wanted().created();
    }

    ModelCreated created() {
        return created;
    }

    void beginObservation() {
        listed.clear();
    }

    /** Notes the application's objects as the cache gave them. */
    void sawCached(List<SimulatedObject> objects) {
        cached = objects;
    }

    /** Notes objects that the API server listed. They count in the place of the cached ones of their kind. */
    void sawListed(Kind kind, List<SimulatedObject> objects) {
        listed.computeIfAbsent(kind, _ -> new ArrayList<>()).addAll(objects);
    }

    long desiredVersion() {
        return row == null ? 0 : EventVersionPrecedence.version(row.wanted().desired());
    }

    void beforeWrite(SimulatedKubernetesWrite write) {
        simulation.warnings.noteBegun(write);
        seen(Kind.CLAIM)
                .filter(claim -> claim.terminating
                        && claim.key.namespace().equals(write.target().key.namespace()))
                .filter(claim -> seen(Kind.POD)
                        .anyMatch(pod -> pod.key.namespace().equals(claim.key.namespace())
                                && pod.ordinal == claim.ordinal
                                && pod.ready
                                && !pod.terminating))
                .forEach(claim -> simulation.invariants.checkSparesPod(write, claim));
    }

    void afterWrite(SimulatedKubernetesWrite write) {
        made.add(write);
    }

    /**
     * Checks the run's report, and returns the outcome with the checks that apply only if it is committed.
     *
     * @param stored reads the application's state inside the committing transaction
     */
    ReconcileOutcome checked(ReconcileOutcome outcome, Supplier<ApplicationState> stored) {
        ApplicationStatus report = outcome.statements().stream()
                .filter(ApplicationStatus.class::isInstance)
                .map(ApplicationStatus.class::cast)
                .findAny()
                .orElse(null);
        return outcome.storing(() -> {
            if (report != null) {
                checkStatus(report, stored);
            }
            outcome.store().run();
            simulation.warnings.noteStored(made);
            if (report != null) {
                checkWarnings(report, stored);
            }
        });
    }

    /** Checks that a new report of {@code active} or {@code removed} is true. */
    private void checkStatus(ApplicationStatus report, Supplier<ApplicationState> stored) {
        if (report.status() == ApplicationStatus.Status.ACTIVE || report.status() == ApplicationStatus.Status.REMOVED) {
            ApplicationState before = stored.get();
            if (!report.equals(before.report())) {
                simulation.invariants.checkNewReport(
                        report, row.wanted().specification(), lastStatefulSetWrite(before), clusterVersionAtStart);
            }
        }
    }

    private void checkWarnings(ApplicationStatus report, Supplier<ApplicationState> stored) {
        LatestApplicationEvents events = row.wanted();
        simulation.warnings.checkCauses(report, isModelHalted);
        if (restsOnAnObservation(report)) {
            boolean isDeployed = !isModelDestroying
                    && events.specification() != null
                    && (events.removed() == null
                            || !stored.get().progress().stage().isRemoval());
            simulation.warnings.checkLosses(
                    report,
                    isDeployed ? events.specification().restartToken() : null,
                    EventVersionPrecedence.version(events.desired()),
                    EventVersionPrecedence.version(events.removed()));
        }
    }

    /** When Kubernetes cannot or may not be read, a report only repeats the units and the password of the last one. */
    private static boolean restsOnAnObservation(ApplicationStatus report) {
        return !Reason.MODEL_RELEASED.matches(report.reason())
                && !report.message().startsWith("Kubernetes ")
                && !report.message().startsWith("Someone keeps changing");
    }

    private long lastStatefulSetWrite(ApplicationState before) {
        return LongStream.concat(
                        before.versions().stream()
                                .filter(version -> ResourceType.STATEFUL_SET.describes(version.ref()))
                                .mapToLong(ApplicationState.ObjectVersion::resourceVersion),
                        made.stream()
                                .filter(write ->
                                        !write.isDelete() && write.next().is(Kind.STATEFUL_SET))
                                .mapToLong(write -> write.next().resourceVersion))
                .max()
                .orElse(0);
    }

    private Stream<SimulatedObject> seen(Kind kind) {
        return listed.getOrDefault(kind, cached).stream().filter(object -> object.is(kind));
    }
}
