package dev.steward.provisioner.application;

import dev.steward.events.value.ModelUuid;
import dev.steward.provisioner.application.observe.ApplicationObserver;
import dev.steward.provisioner.application.observe.CachingKubernetesObjectReader;
import dev.steward.provisioner.application.rules.ApplicationPlanner;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.ModelEntity;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.WorkKey;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Loads an application's rows, runs its {@link ApplicationReconcileLoop}, and turns the result into what the queue commits. */
@Component
public class ApplicationReconciler {
    private static final Duration AWAIT_NAMESPACE = Duration.ofSeconds(5);

    private final EntityReader<ModelEntity> modelRows;
    private final EntityReader<ApplicationEntity> applicationRows;
    private final ApplicationRepository applications;
    private final ClusterApi cluster;
    private final ClusterCache cache;
    private final ApplicationObserver observer;
    private final OperatorPolicy policy;
    private final Clock clock;
    private final RandomGenerator random;
    private final MeterRegistry meters;

    public ApplicationReconciler(
            EntityReader<ModelEntity> modelRows,
            EntityReader<ApplicationEntity> applicationRows,
            ApplicationRepository applications,
            ClusterApi cluster,
            ClusterCache cache,
            ApplicationObserver observer,
            OperatorPolicy policy,
            Clock clock,
            RandomGenerator random,
            MeterRegistry meters) {
        this.modelRows = modelRows;
        this.applicationRows = applicationRows;
        this.applications = applications;
        this.cluster = cluster;
        this.cache = cache;
        this.observer = observer;
        this.policy = policy;
        this.clock = clock;
        this.random = random;
        this.meters = meters;
    }

    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        ApplicationEntity row = applicationRows.find(key.toString()).orElse(null);
        if (row == null) {
            return ReconcileOutcome.done();
        }
        Optional<ModelEntity> modelRow = modelRows.find(key.subject());
        DesiredModel model = modelRow.map(ModelEntity::desired).orElse(DesiredModel.UNKNOWN);
        NamespaceStatus namespace = modelRow.map(ModelEntity::progress).orElse(NamespaceStatus.PENDING);
        var desired = new DesiredApplication(
                new ModelUuid(key.subject()), row.name(), model, namespace, row.wanted(), policy);
        ApplicationState state = row.progress();
        if (model.released()) {
            return ApplicationPlanner.released(desired, state.report())
                    .map(report -> commit(
                            row,
                            desired,
                            state,
                            new ApplicationReconcileLoop.Result(ReconcileOutcome.done(), state.with(report), report)))
                    .orElse(ReconcileOutcome.done());
        }
        if (modelRow.filter(it -> it.mustRunBeforeApplication(state.report() == null))
                .isPresent()) {
            return ReconcileOutcome.again(AWAIT_NAMESPACE);
        }
        var reader = new CachingKubernetesObjectReader(cluster, cache, state.versions());
        var loop = new ApplicationReconcileLoop(
                desired,
                state,
                observer,
                reader,
                other -> modelRows
                        .find(other.value())
                        .filter(ModelEntity::isLiving)
                        .isPresent(),
                cluster.writer(desired.owner(), context::checkBeforeWrite),
                clock,
                random);
        ApplicationReconcileLoop.Result result = loop.run();
        meters.counter("steward.provisioner.rounds", "source", loop.hasReadFromServer() ? "server" : "cache")
                .increment();
        return commit(row, desired, state, result);
    }

    private ReconcileOutcome commit(
            ApplicationEntity row,
            DesiredApplication desired,
            ApplicationState before,
            ApplicationReconcileLoop.Result result) {
        ApplicationState after = result.state();
        // The outbox drops a repeated report, unless the database has been restored since.
        ReconcileOutcome outcome =
                result.next().publishing(Stream.ofNullable(result.report()).toList());
        if (after.equals(before)) {
            return outcome;
        }
        boolean hasAgent = desired.hasAgent(after);
        boolean concernsModel = after.progress().stage() != before.progress().stage()
                || hasAgent != row.hasAgent()
                || !Objects.equals(after.suspendedFor(), before.suspendedFor());
        return outcome.storing(() -> applications
                        .getReferenceById(row.getId())
                        .storeState(after, hasAgent, desired.model().released()))
                .waking(concernsModel ? List.of(WorkKey.of(desired.modelUuid())) : List.of());
    }
}
