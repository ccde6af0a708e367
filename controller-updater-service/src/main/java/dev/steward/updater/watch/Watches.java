package dev.steward.updater.watch;

import dev.steward.runtime.IntakeCaughtUp;
import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.observability.BreakerMetrics;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps one follower per watched controller, on the one replica that holds the watcher role. */
@Component
class Watches implements SmartLifecycle {
    private final Contacts contacts;
    private final Dialling dialling;
    private final RuntimeProperties properties;
    private final WorkerLoop loop;
    private final Map<Watched, Follower> followers = new ConcurrentHashMap<>();
    private volatile boolean running;

    Watches(
            Contacts contacts,
            Dialling dialling,
            WorkerRegistry workers,
            BreakerMetrics breakers,
            RuntimeProperties properties) {
        this.contacts = contacts;
        this.dialling = dialling;
        this.properties = properties;
        this.loop = workers.loop("controller-watches", this::adjust);
        breakers.watchAll("controller", () -> followers.values().stream().map(Follower::breaker));
    }

    @Override
    public void start() {
        running = true;
    }

    /** A restored database may still list controllers that have been removed since. */
    @EventListener(IntakeCaughtUp.class)
    void follow() {
        loop.start();
    }

    @Override
    public void stop() {
        running = false;
        loop.stop();
        keepOnly(Set.of());
        contacts.resign();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private Duration adjust() {
        Set<Watched> assigned;
        try {
            assigned = contacts.assigned();
        } catch (RuntimeException e) {
            // Another replica may reach the database, and take the role.
            keepOnly(Set.of());
            throw e;
        }
        keepOnly(assigned);
        assigned.forEach(
                watched -> followers.computeIfAbsent(watched, _ -> new Follower(watched, contacts, dialling).start()));
        return properties.pollInterval();
    }

    private void keepOnly(Set<Watched> assigned) {
        followers.forEach((watched, follower) -> {
            if (!assigned.contains(watched) || follower.isBroken()) {
                follower.stop();
                followers.remove(watched);
            }
        });
    }
}
