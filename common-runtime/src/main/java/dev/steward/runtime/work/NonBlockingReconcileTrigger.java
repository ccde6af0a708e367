package dev.steward.runtime.work;

import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Wakes keys for callers that must neither block nor fail, such as Kubernetes watches. During a database outage the
 * keys wait in memory. A crash loses them, so a caller must offer all of its keys again when it starts.
 */
@Component
public class NonBlockingReconcileTrigger {
    /** Changes come in bursts. With this pause, a burst costs one transaction and one run. */
    private static final Duration BETWEEN_FLUSHES = Duration.ofMillis(50);

    private final Set<WorkKey> pending = ConcurrentHashMap.newKeySet();
    private final WorkQueue queue;
    private final BackgroundWorkerLoop loop;

    NonBlockingReconcileTrigger(WorkQueue queue, BackgroundWorkerRegistry workers) {
        this.queue = queue;
        this.loop = workers.loop("wake-buffer", this::flush);
    }

    public void offer(WorkKey key) {
        if (pending.add(key)) {
            loop.signal();
        }
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
    }

    private Duration flush() throws InterruptedException {
        List<WorkKey> keys = List.copyOf(pending);
        keys.forEach(pending::remove);
        try {
            queue.wake(keys);
        } catch (RuntimeException e) {
            pending.addAll(keys);
            throw e;
        }
        Thread.sleep(BETWEEN_FLUSHES);
        return Duration.ofHours(1);
    }
}
