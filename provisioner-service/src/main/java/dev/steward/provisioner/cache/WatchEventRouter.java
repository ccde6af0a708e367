package dev.steward.provisioner.cache;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.model.ModelEntity;
import dev.steward.provisioner.model.ModelRepository;
import dev.steward.provisioner.model.rules.GuardRailMarkers;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.NetworkPolicyRules;
import dev.steward.runtime.work.WorkKey;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Wakes the model or the application that a changed object belongs to. */
public class WatchEventRouter {
    private static final int RECENT_NAMESPACES = 1000;

    /** The models of the namespaces that changed last. An object's deletion may be seen after that of its namespace. */
    private final Map<String, ModelUuid> recentNamespaces =
            Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<String, ModelUuid> eldest) {
                    return size() > RECENT_NAMESPACES;
                }
            });

    private final ClusterCache cache;
    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final Consumer<WorkKey> wake;

    public WatchEventRouter(
            ClusterCache cache, ModelRepository models, ApplicationRepository applications, Consumer<WorkKey> wake) {
        this.cache = cache;
        this.models = models;
        this.applications = applications;
        this.wake = wake;
    }

    public void wakeOwner(KubernetesObject object) {
        ResourceOwner owner = ResourceOwner.of(object).orElse(null);
        ObjectRef ref = object.ref();
        wakeModelIfExposureChanged(object);
        if (ResourceType.EVENT.describes(ref)) {
            JsonView subject = object.at("involvedObject");
            wakeOwner(
                    object.namespace(),
                    ObjectRef.of(
                            subject.text("apiVersion").orElse(""),
                            subject.text("kind").orElse(""),
                            subject.text("name").orElse("")));
        } else if (owner != null && owner.application() != null && !ResourceType.NAMESPACE.describes(ref)) {
            wake.accept(WorkKey.of(owner.model(), owner.application().value()));
            wakeAdopter(object, owner);
        } else if (owner != null && ResourceType.NAMESPACE.describes(ref)) {
            recentNamespaces.put(ref.name(), owner.model());
            wake.accept(WorkKey.of(owner.model()));
        } else if (GuardRailMarkers.isGuardRail(object)) {
            wakeModelOf(object);
        } else if (GuardRailMarkers.TYPES.contains(ResourceType.of(object))) {
            // Of the other objects of these kinds, only the source of a copy concerns anyone.
            if (ResourceType.SECRET.describes(ref)) {
                new InformerCacheIndex(cache).copiesOf(object).forEach(this::wakeModelOf);
            }
        } else if (ResourceType.POD.describes(ref)) {
            PodSummary.workloadOf(object).ifPresent(workload -> wakeOwner(object.namespace(), workload));
        } else if (ResourceType.CLAIM.describes(ref)) {
            InformerCacheIndex.statefulSetNamesIn(ref.name()).forEach(set -> wakeOwner(object.namespace(), set));
        } else {
            // Someone else's StatefulSet or Service concerns the statusOnly application of its name.
            cache.getOutline("", ResourceType.NAMESPACE.ref(object.namespace()))
                    .flatMap(ResourceOwner::of)
                    .map(ResourceOwner::model)
                    .or(() -> Optional.ofNullable(recentNamespaces.get(object.namespace())))
                    .ifPresent(model -> wake.accept(WorkKey.of(model, ref.name())));
        }
    }

    /** Wakes an isolated model if this is a Service whose network policy no longer follows it. */
    public void wakeModelIfExposureChanged(KubernetesObject object) {
        if (!ResourceType.SERVICE.describes(object.ref())) {
            return;
        }
        String namespace = object.namespace();
        Optional<KubernetesObject> policy =
                cache.get(namespace, ResourceType.NETWORK_POLICY.ref(NetworkPolicyRules.exposureName(object.name())));
        if (policy.isEmpty() && !NetworkPolicyRules.isExposed(object)) {
            return;
        }
        // The Service may have been deleted, so the cache says how it stands.
        Optional<Map<String, Object>> wanted = cache.get(namespace, object.ref())
                .filter(NetworkPolicyRules::isExposed)
                .map(NetworkPolicyRules::exposure);
        if (!wanted.equals(policy.map(live -> live.at("spec").fields()))) {
            cache.getOutline(namespace, ResourceType.NETWORK_POLICY.ref(NetworkPolicyRules.ISOLATION))
                    .ifPresent(this::wakeModelOf);
        }
    }

    /** Wakes every key that is in use. No watch event tells of a changed setting, or of an object that came and went unwatched. */
    public void wakeAll() {
        for (List<ModelEntity> page = models.findTop200ByIdGreaterThanOrderById("");
                !page.isEmpty();
                page = models.findTop200ByIdGreaterThanOrderById(page.getLast().getId())) {
            page.stream()
                    .filter(row -> NamespaceStatus.watchedFor(row.desired()).isPresent())
                    .forEach(row -> wake.accept(new WorkKey(row.getId(), "")));
        }
        applications.findUnfinished().forEach(wake);
    }

    /** The pods and the new claims of an adopted StatefulSet may carry the labels of the model that made it. */
    private void wakeAdopter(KubernetesObject object, ResourceOwner labelled) {
        Stream<ObjectRef> workloads = ResourceType.CLAIM.describes(object.ref())
                ? InformerCacheIndex.statefulSetNamesIn(object.name())
                : PodSummary.workloadOf(object).filter(_ -> ResourceType.POD.describes(object.ref())).stream();
        workloads
                .filter(ResourceType.STATEFUL_SET::describes)
                .flatMap(workload -> cache.getOutline(object.namespace(), workload).stream())
                .filter(workload -> ResourceOwner.of(workload).isPresent() && !labelled.owns(workload))
                .forEach(this::wakeOwner);
    }

    private void wakeModelOf(KubernetesObject guardRail) {
        ResourceOwner.of(guardRail).ifPresent(owner -> wake.accept(WorkKey.of(owner.model())));
    }

    private void wakeOwner(String namespace, ObjectRef object) {
        if (!ResourceType.EVENT.describes(object) && !ResourceType.POD.describes(object)) {
            cache.getOutline(namespace, object).ifPresent(this::wakeOwner);
        }
    }
}
