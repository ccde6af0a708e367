package dev.steward.updater.watch;

import dev.steward.runtime.ConsumerCaughtUpEvent;
import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.observability.CircuitBreakerMetrics;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Runs one {@link JujuControllerAddressWatcher} for each external controller, while this replica is the leader. */
@Component
class JujuControllerWatcherManager implements SmartLifecycle {
    private final JujuControllerStateStore store;
    private final JujuControllerConnector connector;
    private final RuntimeProperties properties;
    private final BackgroundWorkerLoop loop;
    private final Map<JujuControllerWatchTarget, JujuControllerAddressWatcher> watchers = new ConcurrentHashMap<>();
    private volatile boolean running;

    JujuControllerWatcherManager(
            JujuControllerStateStore store,
            JujuControllerConnector connector,
            BackgroundWorkerRegistry workers,
            CircuitBreakerMetrics breakers,
            RuntimeProperties properties) {
        this.store = store;
        this.connector = connector;
        this.properties = properties;
        this.loop = workers.loop("controller-watches", this::syncWatchers);
        breakers.watchAll("controller", () -> watchers.values().stream().map(JujuControllerAddressWatcher::breaker));
    }

    @Override
    public void start() {
        running = true;
    }

    /**
     * Starts only after all events are read, because a restored database may list controllers that were removed since.
     */
    @EventListener(ConsumerCaughtUpEvent.class)
    void startWatching() {
        loop.start();
    }

    @Override
    public void stop() {
        running = false;
        loop.stop();
        keepOnly(Set.of());
        store.resign();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private Duration syncWatchers() {
        Set<JujuControllerWatchTarget> assigned;
        try {
            assigned = store.assignments();
        } catch (RuntimeException e) {
            // The watchers stop, because another replica may still reach the database and become the leader.
            keepOnly(Set.of());
            throw e;
        }
        keepOnly(assigned);
        assigned.forEach(assignment -> watchers.computeIfAbsent(
                assignment, _ -> new JujuControllerAddressWatcher(assignment, store, connector).start()));
        return properties.pollInterval();
    }

    private void keepOnly(Set<JujuControllerWatchTarget> assigned) {
        watchers.forEach((assignment, watcher) -> {
            if (!assigned.contains(assignment) || watcher.hasFailed()) {
                watcher.stop();
                watchers.remove(assignment);
            }
        });
    }
}
