package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.InformerSelector;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.BackgroundWorkerStatus;
import dev.steward.runtime.work.NonBlockingReconcileTrigger;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Caches the namespaces, the volumes and the other cluster-scoped objects, with one watch for each kind that serves all
 * models. It wakes a model when one of its objects changes.
 */
@Component
class ClusterScopedCache implements AutoCloseable {
    private static final Duration RELIST_PERIOD = Duration.ofMinutes(5);

    private final ResourceCache cache;
    private final List<InformerSelector> scopes = new ArrayList<>();
    private final NonBlockingReconcileTrigger wakes;
    private final VolumeChangeRouter volumeRouter;
    private final BackgroundWorkerStatus worker;

    ClusterScopedCache(
            ClusterClient kubernetes,
            NonBlockingReconcileTrigger wakes,
            VolumeChangeRouter volumeRouter,
            BackgroundWorkerRegistry workers) {
        this.cache = kubernetes.cache(RELIST_PERIOD, ClusterScopedCache::keysOf);
        this.wakes = wakes;
        this.volumeRouter = volumeRouter;
        this.worker = workers.add("cluster-watches");
        scopes.add(InformerSelector.managed(ResourceType.NAMESPACE)
                .transforming(namespace -> KubernetesObjectSummaryMapper.summary(namespace, "status.conditions")));
        // A volume carries none of Steward's labels.
        scopes.add(InformerSelector.all(ResourceType.VOLUME, Map.of()).transforming(PersistentVolumeFields::summary));
        ClusterScopedObjectFinder.TYPES.forEach(
                type -> scopes.add(InformerSelector.managed(type).transforming(ClusterScopedObjectFinder::summary)));
        scopes.forEach(cache::watch);
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        cache.start(new ResourceCache.Listener(this::wake, this::resync, worker::failed));
    }

    boolean isCurrent() {
        return cache.isCurrent();
    }

    @Override
    public void close() {
        cache.close();
    }

    /** Waits for the first listings, and throws {@link ClusterException} if a kind cannot be watched. */
    void awaitCurrent() throws InterruptedException {
        cache.awaitCurrent(scopes.stream().map(scope -> scope.type().ref("")).toList());
    }

    List<KubernetesObject> namespaces(ModelUuid model) {
        return cache.indexed(namespaceKey(model));
    }

    List<KubernetesObject> clusterScoped(ModelUuid model) {
        return cache.indexed(objectKey(model));
    }

    Optional<KubernetesObject> volume(String name) {
        return cache.get("", ResourceType.VOLUME.ref(name));
    }

    Stream<KubernetesObject> volumesOfClaim(String uid) {
        return cache.indexed(claimKey(uid)).stream();
    }

    Stream<KubernetesObject> volumesClaimedIn(String namespace) {
        return cache.indexed(claimNamespaceKey(namespace)).stream();
    }

    /** Returns a writer whose results reach this cache at once, so that no write is made twice. */
    GuardedWriter writer(ModelUuid model, Runnable guard) {
        return cache.writer(ResourceOwner.of(model), guard);
    }

    private void resync() {
        volumeRouter.checkForMissing(name -> volume(name).isEmpty());
        if (cache.isHealthy()) {
            worker.running();
        }
    }

    private void wake(KubernetesObject object) {
        if (ResourceType.VOLUME.describes(object.ref())) {
            volumeRouter.changed(object.name());
        } else {
            ResourceOwner.of(object).map(ResourceOwner::model).map(WorkKey::of).ifPresent(wakes::offer);
        }
    }

    private static List<String> keysOf(KubernetesObject object) {
        if (ResourceType.VOLUME.describes(object.ref())) {
            return PersistentVolumeFields.claim(object)
                    .map(uid ->
                            List.of(claimKey(uid), claimNamespaceKey(PersistentVolumeFields.claimNamespace(object))))
                    .orElse(List.of());
        }
        boolean isNamespace = ResourceType.NAMESPACE.describes(object.ref());
        return ResourceOwner.of(object).stream()
                .map(owner -> isNamespace ? namespaceKey(owner.model()) : objectKey(owner.model()))
                .toList();
    }

    private static String namespaceKey(ModelUuid model) {
        return "namespaces/" + model;
    }

    private static String objectKey(ModelUuid model) {
        return "objects/" + model;
    }

    private static String claimKey(String uid) {
        return "claim/" + uid;
    }

    private static String claimNamespaceKey(String namespace) {
        return "claimed-in/" + namespace;
    }
}
