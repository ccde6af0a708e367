package dev.steward.undertaker.cluster;

import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.work.NonBlockingReconcileTrigger;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.model.ModelRepository;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Wakes the dying or removed model whose volume has changed or gone, so that its {@code leftovers} stay true. */
@Component
class VolumeChangeRouter implements AutoCloseable {
    /** Most changes are to volumes of other models. With this pause, a burst of them costs only one query. */
    private static final Duration BETWEEN_QUERIES = Duration.ofMillis(250);

    private final Set<String> pending = ConcurrentHashMap.newKeySet();
    private final ModelRepository models;
    private final NonBlockingReconcileTrigger wakes;
    private final BackgroundWorkerLoop loop;

    VolumeChangeRouter(ModelRepository models, NonBlockingReconcileTrigger wakes, BackgroundWorkerRegistry workers) {
        this.models = models;
        this.wakes = wakes;
        this.loop = workers.loop("volume-changes", this::wakeModels);
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        loop.start();
    }

    /** Queues the volume, so that its model is woken. It neither blocks nor fails. */
    void changed(String volume) {
        if (pending.add(volume)) {
            loop.signal();
        }
    }

    /**
     * Wakes the models whose stored volumes are missing, because no event tells of one that went while nobody watched.
     */
    void checkForMissing(Predicate<String> isMissing) {
        models.findAllVolumes().stream().filter(isMissing).forEach(this::changed);
    }

    @Override
    public void close() {
        loop.stop();
    }

    private Duration wakeModels() throws InterruptedException {
        List<String> volumes = List.copyOf(pending);
        volumes.forEach(pending::remove);
        if (!volumes.isEmpty()) {
            try {
                models.findIdsByVolumes(volumes.toArray(String[]::new)).forEach(id -> wakes.offer(new WorkKey(id, "")));
            } catch (RuntimeException e) {
                pending.addAll(volumes);
                throw e;
            }
            Thread.sleep(BETWEEN_QUERIES);
        }
        return Duration.ofHours(1);
    }
}
