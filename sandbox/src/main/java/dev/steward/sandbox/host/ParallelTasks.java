package dev.steward.sandbox.host;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs tasks in parallel. Closing interrupts them and waits for them, so no task starts anything after that. */
public final class ParallelTasks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ParallelTasks.class);

    private final ExecutorService threads =
            Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory());

    public <T> CompletableFuture<T> supply(Supplier<T> task) {
        try {
            return CompletableFuture.supplyAsync(task, threads);
        } catch (RejectedExecutionException e) {
            throw new SandboxException("The sandbox has stopped.", e);
        }
    }

    /** Returns when all tasks are done, or throws as soon as one fails. */
    public void runAll(List<Runnable> tasks) {
        awaitAll(tasks.stream().map(this::run).toArray(CompletableFuture<?>[]::new));
    }

    public void inBackground(Runnable task) {
        var _ = run(task).whenComplete((_, failure) -> {
            if (failure != null && !threads.isShutdown()) {
                LOG.warn("A background task failed", failure);
            }
        });
    }

    /** Returns when all tasks are done, or throws the first failure as soon as it happens. */
    public static void awaitAll(CompletableFuture<?>... tasks) {
        CompletableFuture<Void> all = CompletableFuture.allOf(tasks);
        for (CompletableFuture<?> task : tasks) {
            var _ = task.whenComplete((_, failure) -> {
                if (failure != null) {
                    all.completeExceptionally(failure);
                }
            });
        }
        try {
            all.get();
        } catch (InterruptedException e) {
            throw SandboxException.interrupted(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    private CompletableFuture<Boolean> run(Runnable task) {
        return supply(() -> {
            task.run();
            return true;
        });
    }
}
