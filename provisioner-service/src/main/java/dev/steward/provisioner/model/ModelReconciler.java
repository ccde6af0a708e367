package dev.steward.provisioner.model;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.application.rules.SyncState;
import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceManifest;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.WorkKey;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps a model's namespace, and tells the other services how the model stands. */
@Component
public class ModelReconciler {
    /** Nothing tells Steward when another party's namespace goes. */
    private static final Duration RECHECK = Duration.ofSeconds(5);

    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final ClusterClient cluster;
    private final ResourceCache cache;
    private final OperatorPolicy policy;
    private final Clock clock;

    ModelReconciler(
            ModelRepository models,
            ApplicationRepository applications,
            ClusterClient cluster,
            ResourceCache cache,
            OperatorPolicy policy,
            Clock clock) {
        this.models = models;
        this.applications = applications;
        this.cluster = cluster;
        this.cache = cache;
        this.policy = policy;
        this.clock = clock;
    }

    public Outcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        ModelEntity row = models.findById(key.subject()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        DesiredModel model = row.wanted();
        if (model.isLocked() || model.destroying()) {
            context.awaitEarlierRuns();
        }
        Outcome outcome = step(row, context);
        // A call that was interrupted looks like an outage, and must not be reported as one.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return outcome;
    }

    private Outcome step(ModelEntity row, ReconcileContext context) {
        var owner = Owner.of(new ModelUuid(row.getId()));
        DesiredModel model = row.desired();
        NamespaceStatus stored = row.progress();
        try {
            NamespaceStatus named = stored.settlingName(
                    model,
                    name -> read(name).filter(owner::owns).isPresent(),
                    () -> !applications.findDeployedIn(row.getId()).isEmpty());
            if (!named.equals(stored)) {
                return publishing(Outcome.again(Duration.ZERO), row, named);
            }
            return NamespaceStatus.wantedBy(model)
                    .map(name -> keepNamespace(row, name, context))
                    .orElseGet(() -> publishing(Outcome.done(), row, stored));
        } catch (ClusterException e) {
            return publishing(
                    Outcome.failed(e.getMessage(), e.retryAfter()),
                    row,
                    stored.afterFailedRead(e.getMessage(), clock.instant()));
        }
    }

    /** The cache is believed only about a namespace that needs nothing. Any change to that one wakes the model. */
    private Outcome keepNamespace(ModelEntity row, ModelName name, ReconcileContext context) {
        var owner = Owner.of(new ModelUuid(row.getId()));
        boolean privileged = policy.allowsPrivilege(row.desired());
        Function<@Nullable KubernetesObject, KubernetesObject> manifest =
                live -> NamespaceManifest.of(owner.model(), name, privileged, live);
        Function<@Nullable KubernetesObject, SyncState> compare =
                live -> SyncState.of(owner, ResourceMatcher.DEFAULT, manifest.apply(live), live);
        KubernetesObject live = cache.get("", ResourceType.NAMESPACE.ref(name.value()))
                .filter(cached -> cache.isCurrent() && compare.apply(cached) == SyncState.IN_SYNC)
                .or(() -> read(name))
                .orElse(null);
        SyncState state = compare.apply(live);
        NamespaceStatus status = NamespaceStatus.of(name, state).orElse(null);
        if (status != null) {
            return publishing(state == SyncState.IN_SYNC ? Outcome.done() : Outcome.again(RECHECK), row, status);
        }
        try {
            write(cache.writer(owner, context::requireLease), manifest.apply(live), live);
        } catch (ClusterException e) {
            return publishing(
                    Outcome.failed(e.getMessage(), e.retryAfter()),
                    row,
                    row.progress().afterFailedWrite(name, state, e.getMessage(), clock.instant()));
        }
        // Any other state changes in the next round, which wakes the applications.
        return Outcome.again(Duration.ZERO)
                .waking(row.progress().state() == ModelWorkloads.Namespace.READY ? applicationKeys(row) : List.of());
    }

    private Optional<KubernetesObject> read(ModelName name) {
        return cluster.get(ResourceType.NAMESPACE, "", name.value());
    }

    private static void write(GuardedWriter writer, KubernetesObject manifest, @Nullable KubernetesObject live) {
        if (live == null) {
            writer.create(manifest, ResourceMatcher.DEFAULT);
        } else {
            writer.apply(manifest, live, ResourceMatcher.DEFAULT, UnaryOperator.identity());
        }
    }

    private Outcome publishing(Outcome next, ModelEntity row, NamespaceStatus status) {
        List<DeployedApplication> deployed = applications.findDeployedIn(row.getId());
        Outcome stored = status.equals(row.progress())
                ? next
                : next.storing(() -> models.getReferenceById(row.getId()).setProgress(status))
                        .waking(status.isNewsSince(row.progress()) ? applicationKeys(row) : List.of());
        return stored.publishing(List.of(status.statement(new ModelUuid(row.getId()), row.wanted(), deployed)));
    }

    private List<WorkKey> applicationKeys(ModelEntity row) {
        return applications.findKeysIn(List.of(row.getId()));
    }
}
