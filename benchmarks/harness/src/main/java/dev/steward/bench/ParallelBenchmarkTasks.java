package dev.steward.bench;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a benchmark's tasks in parallel, times them and checks their results. */
final class ParallelBenchmarkTasks {
    static final Duration TIMEOUT = Duration.ofSeconds(Long.getLong("steward.patience", 1200));

    /** This is as many calls as Steward's bulkhead lets through. */
    private static final int CONCURRENCY = 64;

    interface Step {
        void run() throws Exception;
    }

    interface Task<T> {
        void run(T item) throws Exception;
    }

    private ParallelBenchmarkTasks() {}

    static double seconds(Step step) throws Exception {
        long start = System.nanoTime();
        step.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static <T> void runInParallel(List<T> items, Task<T> task) throws InterruptedException, ExecutionException {
        runInParallel(items, CONCURRENCY, task);
    }

    static <T> void runInParallel(List<T> items, int concurrency, Task<T> task)
            throws InterruptedException, ExecutionException {
        try (var threads =
                Executors.newFixedThreadPool(concurrency, Thread.ofVirtual().factory())) {
            List<Callable<T>> calls = items.stream()
                    .<Callable<T>>map(item -> () -> {
                        task.run(item);
                        return item;
                    })
                    .toList();
            for (Future<T> result : threads.invokeAll(calls)) {
                result.get();
            }
        }
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
