package dev.steward.provisioner.cache;

import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.BackgroundWorkerStatus;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Starts one watch for each kind, which serves all models. */
@Component
class ClusterWatches implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterWatches.class);
    private static final Duration BETWEEN_DISCOVERIES = Duration.ofSeconds(30);

    private final ResourceCache cache;
    private final ClusterClient cluster;
    private final KindHandlerRegistry kinds;
    private final WatchEventRouter router;
    private final BackgroundWorkerStatus worker;

    /** The allowed kinds that have no class. The cluster has to say which version of them it serves. */
    private final Set<String> undiscovered = new HashSet<>();

    private final Thread discovery = Thread.ofVirtual().name("kind-discovery").unstarted(this::discover);

    ClusterWatches(
            ResourceCache cache,
            ClusterClient cluster,
            KindHandlerRegistry kinds,
            OperatorPolicy policy,
            GuardRailSettings guardRails,
            WatchEventRouter router,
            BackgroundWorkerRegistry workers) {
        this.cache = cache;
        this.cluster = cluster;
        this.kinds = kinds;
        this.router = router;
        this.worker = workers.add("cluster-watches");
        KubernetesWatchScopes.ALWAYS.forEach(this::watch);
        KubernetesWatchScopes.warnings().forEach(cache::watch);
        Optional.ofNullable(guardRails.secretSource())
                .map(KubernetesWatchScopes::secretsIn)
                .ifPresent(cache::watch);
        for (String entry : policy.allowedKinds()) {
            kinds.withClass(entry).ifPresentOrElse(kind -> watch(kind.type()), () -> undiscovered.add(entry));
        }
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        cache.onOwnWrite(router::wakeModelIfExposureChanged);
        cache.start(new ResourceCache.Listener(router::wakeOwner, this::resync, worker::failed));
        discovery.start();
    }

    @Override
    public void close() {
        discovery.interrupt();
    }

    private void resync() {
        router.wakeAll();
        if (cache.isHealthy()) {
            worker.running();
        }
    }

    private void watch(ResourceType type) {
        if (!cache.watches(type.ref(""))) {
            cache.watch(KubernetesWatchScopes.of(kinds.of(type)));
        }
    }

    /** A kind's definition may be installed later. Until it is watched, its objects are read from the server. */
    private void discover() {
        try {
            while (true) {
                undiscovered.removeIf(this::tryToWatch);
                if (undiscovered.isEmpty()) {
                    return;
                }
                LOG.warn(
                        "The cluster serves no namespaced kind for {} in {}",
                        undiscovered,
                        OperatorPolicy.KINDS_SETTING);
                Thread.sleep(BETWEEN_DISCOVERIES);
            }
        } catch (InterruptedException _) {
            // The service is stopping.
        }
    }

    private boolean tryToWatch(String entry) {
        String[] parts = entry.split("\\.", 2);
        try {
            List<ResourceType> served =
                    cluster.discovery().namespacedTypes(parts.length == 1 ? null : parts[1], parts[0]);
            served.forEach(this::watch);
            return !served.isEmpty();
        } catch (ClusterException e) {
            LOG.warn("Could not look up the kind {}: {}", entry, e.getMessage());
            return false;
        }
    }
}
