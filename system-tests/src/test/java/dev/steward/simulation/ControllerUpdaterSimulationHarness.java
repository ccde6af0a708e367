package dev.steward.simulation;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.Reason;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.updater.ControllerUpdaterEventHandler;
import dev.steward.updater.controller.ControllerEntity;
import dev.steward.updater.controller.JujuControllerReconciler;
import dev.steward.updater.controller.JujuControllerRepository;
import dev.steward.updater.controller.rules.ControllerState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/**
 * Runs the real controller updater's event handler and reconciler. Its watchers are threads, so their place is taken by
 * dials that may fail, or end after a newer event has come.
 */
final class ControllerUpdaterSimulationHarness extends SimulatedServiceRuntime {
    private static final UUID LEADER = new UUID(0, 0);

    private final ControllerTable controllers = new ControllerTable();
    private final EventHandler handler = new ControllerUpdaterEventHandler(controllers);
    private final Reconciler reconciler = new JujuControllerReconciler(controllers);
    private final Deque<ExternalControllerAdded> dials = new ArrayDeque<>();
    private long watchedVersion;

    ControllerUpdaterSimulationHarness(Simulation simulation) {
        super(simulation);
    }

    @Override
    EventHandler handler() {
        return handler;
    }

    @Override
    Reconciler reconciler() {
        return reconciler;
    }

    @Override
    void start() {
        watchedVersion = 0;
    }

    @Override
    void findWatchSteps(List<Runnable> steps) {
        for (ControllerEntity row : controllers.committed()) {
            row.wanted()
                    .toWatch()
                    .filter(event -> event.version() != watchedVersion)
                    .ifPresent(event -> steps.add(() -> {
                        watchedVersion = event.version();
                        dials.add(event);
                    }));
        }
        if (!dials.isEmpty()) {
            steps.add(this::endDial);
        }
    }

    private void endDial() {
        boolean fails = simulation.random.fault(3);
        ExternalControllerAdded event = fails ? dials.getFirst() : dials.removeFirst();
        ControllerState before =
                controllers.committed(event.key()).orElseThrow().progress().forEvent(event);
        ControllerState after = fails
                ? before.failed(Reason.CONTROLLER_UNREACHABLE, "The controller does not answer")
                : before.connected(event.addresses().getFirst(), event.addresses(), simulation.clock.instant());
        if (!after.equals(before)) {
            queue.wake(WorkKey.of(event.controllerUuid()));
            database.inTransaction(
                    () -> controllers.updateStateIfLeader(event.key(), event.version(), LEADER, Json.write(after)));
        }
    }

    private final class ControllerTable extends InMemoryStateRepository<ControllerEntity>
            implements JujuControllerRepository {
        ControllerTable() {
            super(ControllerUpdaterSimulationHarness.this.database);
        }

        @Override
        public int updateStateIfLeader(String id, long version, UUID holder, String progress) {
            ControllerEntity row = getReferenceById(id);
            if (EventVersionPrecedence.version(row.wanted().toWatch().orElse(null)) != version) {
                return 0;
            }
            row.setProgress(Json.read(progress, ControllerState.class));
            return 1;
        }
    }
}
