package dev.steward.simulation;

import dev.steward.events.Topic;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.KindHandlerClasspathScanner;
import dev.steward.provisioner.ProvisionerEventHandler;
import dev.steward.provisioner.ProvisionerReconciler;
import dev.steward.provisioner.application.ApplicationEntity;
import dev.steward.provisioner.application.ApplicationReconciler;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.application.observe.ApplicationObserver;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cache.WatchEventRouter;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.model.ModelEntity;
import dev.steward.provisioner.model.ModelReconciler;
import dev.steward.provisioner.model.ModelRepository;
import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.simulation.SimulatedObject.Kind;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Runs the real provisioner over in-memory tables, the simulated cluster and a cache that lags behind it. */
final class ProvisionerHarness extends SimulatedServiceRuntime {
    static final KindHandlerRegistry KINDS = KindHandlerClasspathScanner.scan();

    private static final MeterRegistry METERS = new SimpleMeterRegistry();
    private static final OperatorPolicy POLICY = new OperatorPolicy(
            EventHistoryGenerator.MODELS.stream().map(ModelUuid::value).toList(),
            List.of(),
            "cluster-admin",
            Set.of("ConfigMap"));

    private final ModelTable models = new ModelTable();
    private final ApplicationTable applications = new ApplicationTable();
    private final EventHandler handler;
    private final Map<SimulatedReconcileRun, ProvisionerReconcileChecker> checks = new HashMap<>();
    private final SimulatedInformerCache cache;
    private final WatchEventRouter router;
    private final Reconciler reconciler;

    ProvisionerHarness(Simulation simulation) {
        super(simulation);
        handler = new ProvisionerEventHandler(models, applications, simulation.clock, true);
        cache = new SimulatedInformerCache(simulation, () -> check().beginObservation(), (key, found) -> {
            if (key.startsWith("owner/")) {
                check().sawCached(found);
            }
        });
        router = new WatchEventRouter(cache, models, applications, queue::wake);
        var api = new Api();
        var observer = new ApplicationObserver(cache, new InformerCacheIndex(cache), KINDS, simulation.random);
        reconciler = new ProvisionerReconciler(
                new ModelReconciler(
                        models,
                        applications,
                        api,
                        cache,
                        POLICY,
                        new GuardRailSettings(simulation.defaultNetwork, GuardRailGenerator.SOURCE_NAMESPACE),
                        simulation.clock,
                        simulation.random),
                new ApplicationReconciler(
                        models,
                        applications,
                        applications,
                        api,
                        cache,
                        observer,
                        POLICY,
                        simulation.clock,
                        simulation.random,
                        METERS));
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
    Reconciler checked(Reconciler underTest) {
        return new CheckedReconciler(underTest);
    }

    @Override
    void start() {
        cache.relist();
        router.wakeAll();
    }

    @Override
    void findWatchSteps(List<Runnable> steps) {
        cache.findSteps(steps, router::wakeOwner);
    }

    @Override
    void restore() {
        super.restore();
        simulation.warnings.noteRestore();
        simulation.guardRails.noteProvisionerRestored();
        simulation.generatedSecrets.noteProvisionerRestored();
    }

    @Override
    void expire() {
        List<ApplicationEntity> specified = applications.committed().stream()
                .filter(row -> row.wanted().desired() != null)
                .toList();
        super.expire();
        specified.stream()
                .filter(row -> !keepsSpecificationOf(row.getId()))
                .forEach(row -> simulation.invariants.checkExpired(row.wanted().desired(), storedMessages()));
    }

    boolean keepsSpecificationOf(String application) {
        return applications
                .committed(application)
                .filter(row -> row.wanted().desired() != null)
                .isPresent();
    }

    ModelCreated modelReadByCurrentRun() {
        return check().created();
    }

    private ProvisionerReconcileChecker check() {
        return checks.get(simulation.currentRun());
    }

    /** Gives each run its checks, and at times makes it run on a replica that has not seen the key's last writes. */
    private final class CheckedReconciler implements Reconciler {
        private final Reconciler real;

        CheckedReconciler(Reconciler real) {
            this.real = real;
        }

        @Override
        public Set<Topic> publishes() {
            return real.publishes();
        }

        @Override
        public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
            String key = context.key().toString();
            if (simulation.random.fault(3)) {
                cache.forgetOwnWrites(object ->
                        key.equals(object.application == null ? object.model.value() : object.applicationKey()));
            }
            var check = new ProvisionerReconcileChecker(simulation);
            checks.put(simulation.currentRun(), check);
            try {
                return check.checked(
                        real.reconcile(context),
                        () -> applications.getReferenceById(key).progress());
            } finally {
                checks.remove(simulation.currentRun());
            }
        }
    }

    private final class Api implements ClusterApi {
        @Override
        public Optional<KubernetesObject> get(ResourceType type, String namespace, String name) {
            return Optional.ofNullable(simulation.apiServer.read().get(Kind.named(type.kind()), namespace, name))
                    .map(SimulatedObject::json);
        }

        @Override
        public void forEach(
                ResourceType type, String namespace, Map<String, String> labels, Consumer<KubernetesObject> consumer) {
            Kind kind = Kind.named(type.kind());
            List<SimulatedObject> found = simulation.apiServer.read().all(kind, namespace).stream()
                    .filter(object -> object.manifest
                            .at("metadata", "labels")
                            .fields()
                            .entrySet()
                            .containsAll(labels.entrySet()))
                    .toList();
            if (!labels.isEmpty()) {
                check().sawListed(kind, found);
            }
            found.forEach(object -> consumer.accept(object.json()));
        }

        @Override
        public Optional<Boolean> isNamespaced(ResourceType type) {
            return Optional.ofNullable(Kind.named(type.kind())).map(Kind::isNamespaced);
        }

        @Override
        public boolean allowsVolumeExpansion(String storageClass) {
            return false;
        }

        @Override
        public ClusterWriter writer(ResourceOwner owner, Runnable guard) {
            return new ProvisionerClusterWriter(simulation, cache, check(), owner, guard);
        }
    }

    private final class ModelTable extends InMemoryStateRepository<ModelEntity> implements ModelRepository {
        ModelTable() {
            super(ProvisionerHarness.this.database);
        }

        @Override
        public Optional<ModelEntity> find(String id) {
            Optional<ModelEntity> row = super.find(id);
            row.ifPresent(check()::sawRow);
            return row;
        }

        @Override
        public List<ModelEntity> findTop200ByIdGreaterThanOrderById(String id) {
            return select(row -> row.getId().compareTo(id) > 0).toList();
        }
    }

    private final class ApplicationTable extends InMemoryExpiringRepository<ApplicationEntity>
            implements ApplicationRepository {
        ApplicationTable() {
            super(ProvisionerHarness.this.database);
        }

        @Override
        public Optional<ApplicationEntity> find(String id) {
            Optional<ApplicationEntity> row = super.find(id);
            row.ifPresent(check()::sawRow);
            return row;
        }

        @Override
        public List<WorkKey> findKeysIn(Collection<String> modelUuids) {
            return select(row -> modelUuids.contains(row.key().subject()))
                    .map(ApplicationEntity::key)
                    .toList();
        }

        @Override
        public List<WorkKey> findUnfinished() {
            return select(row -> !row.isFinished()).map(ApplicationEntity::key).toList();
        }

        @Override
        public List<DeployedApplication> findDeployedIn(String model) {
            return select(row -> row.isDeployed() && row.key().subject().equals(model))
                    .map(row -> new DeployedApplication(row.key().item(), row.hasAgent()))
                    .toList();
        }

        @Override
        public List<String> findNamesNotSuspendedFor(String model, String request) {
            return select(row -> row.key().subject().equals(model) && !request.equals(row.suspendedFor()))
                    .map(row -> row.key().item())
                    .toList();
        }
    }
}
