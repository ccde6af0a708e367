package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.WatchScope;
import dev.steward.runtime.loop.Worker;
import dev.steward.runtime.loop.Workers;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Wakes a model whenever something that the provisioner makes outside a namespace comes, changes or goes. */
@Component
public class Watches implements AutoCloseable {
    private static final Duration RELIST_PERIOD = Duration.ofMinutes(5);

    private final ResourceCache cache;
    private final WakeBuffer wakes;
    private final Worker worker;

    Watches(ClusterClient kubernetes, WakeBuffer wakes, Workers workers) {
        this.cache = kubernetes.cache(RELIST_PERIOD, _ -> List.of());
        Stream.of(ResourceType.NAMESPACE, ResourceType.CLUSTER_ROLE, ResourceType.CLUSTER_ROLE_BINDING)
                .map(WatchScope::managed)
                .forEach(cache::watch);
        this.wakes = wakes;
        this.worker = workers.add("cluster-watches");
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        cache.start(new ResourceCache.Listener(this::wake, this::resync, worker::failed));
    }

    /** If it says so, the model is woken when that changes. */
    public boolean showNoNamespace(ModelUuid model, ModelName name) {
        return cache.isCurrent() && namespace(model, name).isEmpty();
    }

    public boolean showActiveNamespace(ModelUuid model, ModelName name) {
        return cache.isCurrent()
                && namespace(model, name).filter(it -> !it.isTerminating()).isPresent();
    }

    @Override
    public void close() {
        cache.close();
    }

    private Optional<KubernetesObject> namespace(ModelUuid model, ModelName name) {
        return cache.get("", ResourceType.NAMESPACE.ref(name.value())).filter(Owner.of(model)::owns);
    }

    private void resync() {
        if (cache.isHealthy()) {
            worker.running();
        }
    }

    private void wake(KubernetesObject object) {
        Owner.of(object).map(Owner::model).map(WorkKey::of).ifPresent(wakes::offer);
    }
}
