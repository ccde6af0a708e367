package dev.steward.provisioner.model;

import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.NamespacePlanner;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.WorkKey;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;
import org.springframework.stereotype.Component;

/** Keeps a model's namespace and its guard rails, and publishes the model's workloads for the other services. */
@Component
public class ModelReconciler {
    /** A retirement may last for years, which is more than the queue is asked to keep a timer for. */
    private static final Duration LONGEST_TIMER = Duration.ofDays(1);

    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final ClusterApi cluster;
    private final ClusterCache cache;
    private final OperatorPolicy policy;
    private final GuardRailSettings settings;
    private final Clock clock;
    private final RandomGenerator random;

    public ModelReconciler(
            ModelRepository models,
            ApplicationRepository applications,
            ClusterApi cluster,
            ClusterCache cache,
            OperatorPolicy policy,
            GuardRailSettings settings,
            Clock clock,
            RandomGenerator random) {
        this.models = models;
        this.applications = applications;
        this.cluster = cluster;
        this.cache = cache;
        this.policy = policy;
        this.settings = settings;
        this.clock = clock;
        this.random = random;
    }

    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        ModelEntity row = models.findById(context.key().subject()).orElse(null);
        if (row == null) {
            return ReconcileOutcome.done();
        }
        var uuid = new ModelUuid(row.getId());
        DesiredModel desired = row.desired();
        NamespaceStatus stored = row.progress();
        if (desired.isTakedownDue(clock.instant())) {
            return storing(ReconcileOutcome.again(Duration.ZERO), uuid, stored.beginningTakedown())
                    .waking(applicationKeys(uuid));
        }
        if (desired.stopsEarlierRuns()) {
            context.awaitEarlierRuns();
        }
        List<DeployedApplication> deployed = applications.findDeployedIn(row.getId());
        List<String> stillRunning = desired.runState().state() == ModelRunState.SUSPENDED
                ? applications.findNamesNotSuspendedFor(
                        row.getId(), desired.runState().id())
                : List.of();
        var executor = new GuardRailWriteExecutor(
                cluster.writer(ResourceOwner.of(uuid), context::checkBeforeWrite), cluster, random);
        NamespaceReconcileLoop.Result result = new NamespaceReconcileLoop(
                        desired,
                        new NamespacePlanner(uuid, policy, this::isLiving),
                        settings,
                        cluster,
                        cache,
                        executor,
                        clock)
                .run(stored, !deployed.isEmpty());
        // An interrupted call looks like an outage, and must not be reported as one.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        NamespaceStatus status = result.status();
        ReconcileOutcome next = withTakedownTimer(result.next(), desired);
        return (status.equals(stored) ? next : storing(next, uuid, status))
                .waking(result.hasWrittenNamespace() || status.differsFrom(stored) ? applicationKeys(uuid) : List.of())
                .publishing(List.of(status.statement(uuid, desired, deployed, stillRunning)));
    }

    /** A run that is repeated anyway needs no timer. */
    private ReconcileOutcome withTakedownTimer(ReconcileOutcome next, DesiredModel desired) {
        return desired.takedownTime()
                .filter(_ -> next.next() instanceof ReconcileOutcome.Done)
                .map(time -> Duration.between(clock.instant(), time).toMillis() + 1)
                .map(millis ->
                        ReconcileOutcome.again(Duration.ofMillis(Math.clamp(millis, 0, LONGEST_TIMER.toMillis()))))
                .orElse(next);
    }

    private ReconcileOutcome storing(ReconcileOutcome next, ModelUuid uuid, NamespaceStatus status) {
        return next.storing(() -> models.getReferenceById(uuid.value()).setProgress(status));
    }

    private boolean isLiving(ModelUuid model) {
        return models.findById(model.value()).filter(ModelEntity::isLiving).isPresent();
    }

    private List<WorkKey> applicationKeys(ModelUuid uuid) {
        return applications.findKeysIn(List.of(uuid.value()));
    }
}
