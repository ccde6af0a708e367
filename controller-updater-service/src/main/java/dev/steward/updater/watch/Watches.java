package dev.steward.updater.watch;

import dev.steward.juju.JujuClient;
import dev.steward.runtime.loop.Leadership;
import dev.steward.runtime.loop.Loop;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.updater.store.ControllerRepository;
import dev.steward.updater.store.ControllerRepository.Watched;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps one follower per watched controller, on the one replica that holds the watcher role. */
@Component
class Watches implements SmartLifecycle {
    private final ControllerRepository controllers;
    private final Function<Watched, Follower> followers;
    private final Leadership leadership;
    private final Duration pollInterval;
    private final Loop loop;
    private final Map<Watched, Thread> following = new ConcurrentHashMap<>();
    private volatile boolean running;

    Watches(
            ControllerRepository controllers,
            Contacts contacts,
            JujuClient juju,
            JdbcClient jdbc,
            RuntimeProperties properties) {
        this.controllers = controllers;
        this.leadership = new Leadership(jdbc, "watcher", properties.lease());
        this.followers = watched -> new Follower(watched, leadership.holder(), contacts, juju, properties.backoff());
        this.pollInterval = properties.pollInterval();
        this.loop = new Loop("watches", properties.backoff(), this::adjust);
    }

    @Override
    public void start() {
        running = true;
        loop.start();
    }

    @Override
    public void stop() {
        running = false;
        loop.stop();
        keepOnly(Set.of());
        leadership.resign();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private Duration adjust() {
        Set<Watched> wanted = leadership.hold() ? controllers.findWatched() : Set.of();
        keepOnly(wanted);
        wanted.forEach(watched -> following.computeIfAbsent(
                watched, _ -> Thread.ofVirtual().name("follow " + watched.id()).start(followers.apply(watched))));
        return pollInterval;
    }

    /** A follower that has ended is forgotten too, so that it is started again if it is still wanted. */
    private void keepOnly(Set<Watched> wanted) {
        following.forEach((watched, thread) -> {
            if (!wanted.contains(watched) || !thread.isAlive()) {
                thread.interrupt();
                following.remove(watched);
            }
        });
    }
}
