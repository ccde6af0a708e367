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
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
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
    private final WorkQueue queue;
    private final OperatorPolicy policy;

    ModelReconciler(
            ModelRepository models,
            ApplicationRepository applications,
            ClusterClient cluster,
            ResourceCache cache,
            WorkQueue queue,
            OperatorPolicy policy) {
        this.models = models;
        this.applications = applications;
        this.cluster = cluster;
        this.cache = cache;
        this.queue = queue;
        this.policy = policy;
    }

    public Outcome reconcile(WorkKey key, Lease lease) throws InterruptedException {
        ModelEntity row = models.findById(key.subject()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        DesiredModel model = row.wanted();
        if (model.isLocked() || model.destroying()) {
            queue.awaitEarlierRuns(key);
        }
        ModelName name = NamespaceStatus.wantedBy(model).orElse(null);
        if (name == null) {
            return publishing(Outcome.done(), row, row.progress());
        }
        try {
            var uuid = new ModelUuid(row.getId());
            KubernetesObject live =
                    cluster.get(ResourceType.NAMESPACE, "", name.value()).orElse(null);
            KubernetesObject manifest = NamespaceManifest.of(uuid, name, policy.allowsPrivilege(model), live);
            SyncState state = SyncState.of(Owner.of(uuid), ResourceMatcher.DEFAULT, manifest, live);
            NamespaceStatus status = NamespaceStatus.of(name, state).orElse(null);
            if (status == null) {
                GuardedWriter writer = cache.writer(Owner.of(uuid), lease::require);
                if (live == null) {
                    writer.create(manifest, ResourceMatcher.DEFAULT);
                } else {
                    writer.apply(manifest, live, ResourceMatcher.DEFAULT, UnaryOperator.identity());
                }
                // Any other state changes in the next round, which wakes them.
                return Outcome.again(Duration.ZERO)
                        .waking(
                                row.progress().state() == ModelWorkloads.Namespace.READY
                                        ? applicationKeys(row)
                                        : List.of());
            }
            return publishing(state == SyncState.IN_SYNC ? Outcome.done() : Outcome.again(RECHECK), row, status);
        } catch (ClusterException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Outcome failed = Outcome.failed(e.getMessage());
            return e.kind() == ClusterException.Kind.STALE
                    ? failed
                    : publishing(failed, row, row.progress().failing(e.getMessage()));
        }
    }

    private Outcome publishing(Outcome next, ModelEntity row, NamespaceStatus status) {
        List<DeployedApplication> deployed = applications.findDeployedIn(row.getId());
        Outcome stored = status.equals(row.progress())
                ? next
                : next.storing(() -> models.getReferenceById(row.getId()).advance(status))
                        .waking(applicationKeys(row));
        return stored.publishing(List.of(status.statement(new ModelUuid(row.getId()), row.wanted(), deployed)));
    }

    private List<WorkKey> applicationKeys(ModelEntity row) {
        return applications.findKeysIn(List.of(row.getId()));
    }
}
