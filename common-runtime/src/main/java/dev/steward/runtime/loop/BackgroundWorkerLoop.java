package dev.steward.runtime.loop;

import dev.steward.runtime.settings.RuntimeProperties.Backoff;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Repeats a step on its own thread until stopped. A step that fails is tried again with backoff, without limit. */
public final class BackgroundWorkerLoop {
    private static final Logger log = LoggerFactory.getLogger(BackgroundWorkerLoop.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(1);

    @FunctionalInterface
    public interface Step {
        /** Returns how long to pause before the next round; a {@link BackgroundWorkerLoop#signal} cuts the pause short. */
        Duration run() throws Exception;
    }

    private final BackgroundWorkerStatus worker;
    private final Backoff backoff;
    private final Step step;
    private final Thread thread;
    private final Semaphore signals = new Semaphore(0);
    private volatile boolean stopped;

    BackgroundWorkerLoop(BackgroundWorkerStatus worker, Backoff backoff, Step step) {
        this.worker = worker;
        this.backoff = backoff;
        this.step = step;
        this.thread =
                Thread.ofPlatform().name(worker.snapshot().name()).daemon().unstarted(this::repeat);
    }

    /** Starts the thread. A second call has no effect. */
    public synchronized void start() {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
    }

    /** Asks for another round now, or right after the one in progress. */
    public void signal() {
        signals.release();
    }

    /** Interrupts the round in progress and waits briefly for it to end. */
    public void stop() {
        stopped = true;
        thread.interrupt();
        try {
            thread.join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        worker.stopped();
    }

    private void repeat() {
        int failures = 0;
        while (!stopped) {
            Duration pause;
            try {
                signals.drainPermits();
                pause = step.run();
                failures = 0;
                worker.running();
            } catch (Exception | Error e) {
                FatalErrors.haltIfFatal(e);
                if (stopped) {
                    return;
                }
                pause = backoff.after(++failures);
                String cause = NestedExceptionUtils.getMostSpecificCause(e).toString();
                worker.failed(cause);
                log.warn("{} failed and tries again in {} ms: {}", thread.getName(), pause.toMillis(), cause);
            }
            try {
                var _ = signals.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                return;
            }
        }
    }
}
