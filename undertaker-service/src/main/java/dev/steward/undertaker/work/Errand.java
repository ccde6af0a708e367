package dev.steward.undertaker.work;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Calls to Kubernetes on a thread of their own, so that a round can give them up. */
final class Errand {
    private static final Duration CHECK_EVERY = Duration.ofMillis(500);

    private Errand() {}

    /**
     * However this ends, the calls have ended too.
     *
     * @param meanwhile runs now and then while the calls are slow, and throws to give them up
     */
    static <T> T run(Callable<T> calls, @Nullable Duration limit, Runnable meanwhile)
            throws InterruptedException, TimeoutException {
        long start = System.nanoTime();
        try (var thread = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<T> result = thread.submit(calls);
            try {
                while (true) {
                    Duration left = limit == null ? Duration.ofDays(1) : limit.minusNanos(System.nanoTime() - start);
                    boolean last = left.compareTo(CHECK_EVERY) <= 0;
                    try {
                        return result.get((last ? left : CHECK_EVERY).toNanos(), TimeUnit.NANOSECONDS);
                    } catch (TimeoutException e) {
                        if (last) {
                            throw e;
                        }
                        meanwhile.run();
                    }
                }
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            } finally {
                result.cancel(true);
            }
        }
    }
}
