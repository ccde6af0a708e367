package dev.steward.undertaker.cluster;

import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.store.ModelRepository;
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
class VolumeChanges implements AutoCloseable {
    /** Most changes are to volumes of no such model, so a burst of them is worth only one query. */
    private static final Duration BETWEEN_QUERIES = Duration.ofMillis(250);

    private final Set<String> changed = ConcurrentHashMap.newKeySet();
    private final ModelRepository models;
    private final WakeBuffer wakes;
    private final WorkerLoop loop;

    VolumeChanges(ModelRepository models, WakeBuffer wakes, WorkerRegistry workers) {
        this.models = models;
        this.wakes = wakes;
        this.loop = workers.loop("volume-changes", this::wakeModels);
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        loop.start();
    }

    /** Neither blocks nor fails. */
    void note(String volume) {
        if (changed.add(volume)) {
            loop.signal();
        }
    }

    /** No event tells of a volume that went while nobody watched. */
    void noteMissing(Predicate<String> isMissing) {
        models.findAllVolumes().stream().filter(isMissing).forEach(this::note);
    }

    @Override
    public void close() {
        loop.stop();
    }

    private Duration wakeModels() throws InterruptedException {
        List<String> volumes = List.copyOf(changed);
        volumes.forEach(changed::remove);
        if (!volumes.isEmpty()) {
            try {
                models.findIdsByVolumes(volumes.toArray(String[]::new)).forEach(id -> wakes.offer(new WorkKey(id, "")));
            } catch (RuntimeException e) {
                changed.addAll(volumes);
                throw e;
            }
            Thread.sleep(BETWEEN_QUERIES);
        }
        return Duration.ofHours(1);
    }
}
