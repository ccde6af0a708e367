package dev.steward.provisioner.model;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespacePlan;
import dev.steward.provisioner.model.rules.NamespacePlanner;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.ObservedNamespaces;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.WorkKey;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Creates and repairs a model's namespace, and publishes the model's workloads for the other services. */
@Component
public class ModelReconciler {
    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final ClusterApi cluster;
    private final ClusterCache cache;
    private final OperatorPolicy policy;
    private final Clock clock;

    public ModelReconciler(
            ModelRepository models,
            ApplicationRepository applications,
            ClusterApi cluster,
            ClusterCache cache,
            OperatorPolicy policy,
            Clock clock) {
        this.models = models;
        this.applications = applications;
        this.cluster = cluster;
        this.cache = cache;
        this.policy = policy;
        this.clock = clock;
    }

    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        ModelEntity row = models.findById(context.key().subject()).orElse(null);
        if (row == null) {
            return ReconcileOutcome.done();
        }
        DesiredModel desired = row.desired();
        if (desired.stopsEarlierRuns()) {
            context.awaitEarlierRuns();
        }
        List<DeployedApplication> deployed = applications.findDeployedIn(row.getId());
        var run = new ModelRun(context, new ModelUuid(row.getId()), desired, row.progress(), deployed);
        ReconcileOutcome outcome =
                planAndApply(run, new ObservedNamespaces(cached(desired), Map.of(), !deployed.isEmpty()));
        // An interrupted call looks like an outage, and must not be reported as one.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return outcome;
    }

    /** What one run has loaded from the database. */
    private record ModelRun(
            ReconcileContext context,
            ModelUuid uuid,
            DesiredModel desired,
            NamespaceStatus stored,
            List<DeployedApplication> deployed) {}

    private @Nullable KubernetesObject cached(DesiredModel desired) {
        return NamespaceStatus.wantedBy(desired)
                .flatMap(name -> cache.get("", ResourceType.NAMESPACE.ref(name.value())))
                .filter(_ -> cache.isCurrent())
                .orElse(null);
    }

    private ReconcileOutcome planAndApply(ModelRun run, ObservedNamespaces observed) {
        return switch (new NamespacePlanner(run.uuid(), policy).plan(run.desired(), run.stored(), observed)) {
            case NamespacePlan.Observe(ModelName name) -> observe(run, observed, name);
            case NamespacePlan.Store(NamespaceStatus status) ->
                report(run, status, ReconcileOutcome.again(Duration.ZERO));
            case NamespacePlan.Write write -> write(run, write);
            case NamespacePlan.Report(NamespaceStatus status, var recheck) ->
                report(run, status, recheck == null ? ReconcileOutcome.done() : ReconcileOutcome.again(recheck));
        };
    }

    private ReconcileOutcome observe(ModelRun run, ObservedNamespaces observed, ModelName name) {
        Optional<KubernetesObject> namespace;
        try {
            namespace = cluster.get(ResourceType.NAMESPACE, "", name.value());
        } catch (ClusterException e) {
            return report(run, run.stored().afterFailedRead(e.getMessage(), clock.instant()), failed(e));
        }
        return planAndApply(run, observed.with(name, namespace));
    }

    private ReconcileOutcome write(ModelRun run, NamespacePlan.Write write) {
        ClusterWriter writer = cluster.writer(ResourceOwner.of(run.uuid()), run.context()::checkBeforeWrite);
        KubernetesObject live = write.live();
        try {
            if (live == null) {
                writer.create(write.manifest(), ResourceMatcher.DEFAULT);
            } else {
                writer.apply(write.manifest(), live, ResourceMatcher.DEFAULT, UnaryOperator.identity());
            }
        } catch (ClusterException e) {
            return report(run, write.afterFailure(run.stored(), e.getMessage(), clock.instant()), failed(e));
        }
        // Any status but READY changes in the next run, and that change wakes the applications.
        return ReconcileOutcome.again(Duration.ZERO)
                .waking(run.stored().state() == ModelWorkloads.Namespace.READY ? applicationKeys(run) : List.of());
    }

    private ReconcileOutcome report(ModelRun run, NamespaceStatus status, ReconcileOutcome next) {
        ReconcileOutcome stored = status.equals(run.stored())
                ? next
                : next.storing(() -> models.getReferenceById(run.uuid().value()).setProgress(status))
                        .waking(status.differsFrom(run.stored()) ? applicationKeys(run) : List.of());
        return stored.publishing(List.of(status.statement(run.uuid(), run.desired(), run.deployed())));
    }

    private List<WorkKey> applicationKeys(ModelRun run) {
        return applications.findKeysIn(List.of(run.uuid().value()));
    }

    private static ReconcileOutcome failed(ClusterException failure) {
        return ReconcileOutcome.failed(failure.getMessage(), failure.retryAfter());
    }
}
