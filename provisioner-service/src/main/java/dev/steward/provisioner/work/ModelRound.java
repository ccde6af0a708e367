package dev.steward.provisioner.work;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.provisioner.cluster.ModelNamespace;
import dev.steward.provisioner.model.Hosting;
import dev.steward.provisioner.model.Model;
import dev.steward.provisioner.model.Policy;
import dev.steward.provisioner.model.Presence;
import dev.steward.provisioner.store.ApplicationRepository;
import dev.steward.provisioner.store.ModelEntity;
import dev.steward.provisioner.store.ModelRepository;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Keeps a model's namespace, and tells the other services how the model stands. */
@Component
class ModelRound {
    /** Nothing tells Steward when another party's namespace goes. */
    private static final Duration RECHECK = Duration.ofSeconds(5);

    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final Kubernetes kubernetes;
    private final WorkQueue queue;
    private final Policy policy;

    ModelRound(
            ModelRepository models,
            ApplicationRepository applications,
            Kubernetes kubernetes,
            WorkQueue queue,
            Policy policy) {
        this.models = models;
        this.applications = applications;
        this.kubernetes = kubernetes;
        this.queue = queue;
        this.policy = policy;
    }

    Outcome run(WorkKey key, Lease lease) throws InterruptedException {
        ModelEntity row = models.findById(key.subject()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        Model model = row.wanted();
        if (model.isLocked() || model.destroying()) {
            queue.awaitEarlierRuns(key);
        }
        ModelName name = Hosting.wantedBy(model).orElse(null);
        if (name == null) {
            return telling(Outcome.done(), row, row.progress());
        }
        try {
            var namespace =
                    ModelNamespace.read(kubernetes, new ModelUuid(row.getId()), name, policy.allowsPrivilege(model));
            Hosting hosting = Hosting.of(name, namespace.presence()).orElse(null);
            if (hosting == null) {
                namespace.put(lease::require);
                // Any other state changes in the next round, which wakes them.
                return Outcome.again(Duration.ZERO)
                        .waking(row.progress().state() == ModelWorkloads.Namespace.READY ? hosted(row) : List.of());
            }
            return telling(
                    namespace.presence() == Presence.CURRENT ? Outcome.done() : Outcome.again(RECHECK), row, hosting);
        } catch (ClusterException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Outcome failed = Outcome.failed(e.getMessage());
            return e.kind() == ClusterException.Kind.STALE
                    ? failed
                    : telling(failed, row, row.progress().failing(e.getMessage()));
        }
    }

    private Outcome telling(Outcome next, ModelEntity row, Hosting hosting) {
        List<ApplicationName> deployed = applications.findDeployedIn(row.getId()).stream()
                .map(ApplicationName::new)
                .toList();
        Outcome stored = hosting.equals(row.progress())
                ? next
                : next.storing(() -> models.getReferenceById(row.getId()).advance(hosting))
                        .waking(hosted(row));
        return stored.publishing(List.of(hosting.statement(new ModelUuid(row.getId()), row.wanted(), deployed)));
    }

    private List<WorkKey> hosted(ModelEntity row) {
        return applications.findKeysIn(List.of(row.getId()));
    }
}
