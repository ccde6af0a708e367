package dev.steward.simulation;

import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.simulation.SimulatedObject.Kind;
import dev.steward.undertaker.UndertakerEventHandler;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.ModelEntity;
import dev.steward.undertaker.model.ModelLifecycleReconciler;
import dev.steward.undertaker.model.ModelRepository;
import dev.steward.undertaker.model.rules.ClusterObservation;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.UndertakerSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the real undertaker over an in-memory table, the simulated cluster and watches that lag behind it. */
final class UndertakerSimulationHarness extends SimulatedServiceRuntime {
    private final ModelTable models = new ModelTable();
    private final EventHandler handler;
    private final Reconciler reconciler;
    private final Map<SimulatedObject.Key, SimulatedObject> cachedNamespaces = new LinkedHashMap<>();
    private final List<SimulatedObject> undelivered = new ArrayList<>();

    UndertakerSimulationHarness(Simulation simulation) {
        super(simulation);
        handler = new UndertakerEventHandler(models, simulation.clock);
        reconciler = new ModelLifecycleReconciler(
                models,
                models,
                new Cluster(),
                this::awaitIntake,
                simulation.clock,
                new UndertakerSettings(true, simulation.minDestroyDelay));
        simulation.cluster.listeners.add(this::enqueue);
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
        simulation.cluster.objects().forEach(this::enqueue);
        models.findAllVolumes().stream()
                .filter(name -> simulation.cluster.get(Kind.VOLUME, "", name) == null)
                .forEach(this::wakeModelOfVolume);
    }

    @Override
    void restore() {
        super.restore();
        simulation.retirements.noteUndertakerRestored();
    }

    @Override
    void findWatchSteps(List<Runnable> steps) {
        if (!undelivered.isEmpty()) {
            steps.add(() -> deliver(undelivered.remove(simulation.random.nextInt(undelivered.size()))));
        }
    }

    private void enqueue(SimulatedObject object) {
        if (object.is(Kind.VOLUME)
                || (object.model != null && !object.key.kind().isNamespaced())) {
            undelivered.add(object);
        }
    }

    private void deliver(SimulatedObject object) {
        if (object.is(Kind.NAMESPACE)) {
            cachedNamespaces.compute(object.key, (key, _) -> simulation.cluster.get(key));
        }
        if (object.is(Kind.VOLUME)) {
            wakeModelOfVolume(object.key.name());
        } else {
            queue.wake(WorkKey.of(object.model));
        }
    }

    private void wakeModelOfVolume(String volume) {
        models.findIdsByVolumes(new String[] {volume}).forEach(id -> queue.wake(WorkKey.parse(id)));
    }

    private final class Cluster implements ModelCluster {
        @Override
        public ClusterObservation.Cached cachedNamespace(ModelUuid model) {
            return cachedNamespaces.values().stream()
                    .filter(namespace -> model.equals(namespace.model))
                    .findAny()
                    .map(namespace -> namespace.terminating
                            ? ClusterObservation.Cached.INCONCLUSIVE
                            : ClusterObservation.Cached.ACTIVE_NAMESPACE)
                    .orElse(ClusterObservation.Cached.NO_NAMESPACE);
        }

        @Override
        public Optional<Snapshot> read(ModelUuid model, ClusterReadRequest request) {
            return UndertakerClusterSnapshot.read(simulation.apiServer, model, request);
        }
    }

    private final class ModelTable extends InMemoryExpiringRepository<ModelEntity> implements ModelRepository {
        ModelTable() {
            super(UndertakerSimulationHarness.this.database);
        }

        @Override
        public List<ModelEntity> findByControllerOrderById(String controller) {
            return select(row -> row.wanted().controller().equals(Optional.of(new ControllerUuid(controller))))
                    .toList();
        }

        @Override
        public List<String> findIdsByVolumes(String[] volumes) {
            return select(row -> !Collections.disjoint(row.progress().volumes(), List.of(volumes)))
                    .map(ModelEntity::getId)
                    .toList();
        }

        @Override
        public List<String> findAllVolumes() {
            return select(_ -> true)
                    .flatMap(row -> row.progress().volumes().stream().sorted())
                    .toList();
        }
    }
}
