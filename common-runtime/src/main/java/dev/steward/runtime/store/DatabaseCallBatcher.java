package dev.steward.runtime.store;

import dev.steward.runtime.loop.FatalErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * Combines concurrent calls into one call to the database. A single call does not wait for others, and no call joins a
 * batch that has already begun. Batches run on their own threads, so interrupting one caller does not affect the
 * others.
 */
public final class DatabaseCallBatcher<Q, R> {
    /** With two batches at a time, one that waits for a lock holds up only its own callers. */
    private static final int MAX_CONCURRENT_BATCHES = 2;

    private record Call<Q, R>(Q request, CompletableFuture<R> result) {}

    private final Function<List<Q>, R> batch;
    private final List<Call<Q, R>> waiting = new ArrayList<>();
    private int running;

    public DatabaseCallBatcher(Function<List<Q>, R> batch) {
        this.batch = batch;
    }

    /** Returns the result of the whole batch that included the request, or throws the batch's exception. */
    public R call(Q request) {
        var call = new Call<Q, R>(request, new CompletableFuture<>());
        synchronized (this) {
            waiting.add(call);
            if (running < MAX_CONCURRENT_BATCHES && waiting.size() == 1) {
                running++;
                Thread.ofVirtual().name("batch").start(this::runBatches);
            }
        }
        try {
            return call.result().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    private void runBatches() {
        for (List<Call<Q, R>> calls = takeWaiting(); !calls.isEmpty(); calls = takeWaiting()) {
            try {
                R result = batch.apply(calls.stream().map(Call::request).toList());
                calls.forEach(call -> call.result().complete(result));
            } catch (RuntimeException | Error e) {
                FatalErrors.haltIfFatal(e);
                calls.forEach(call -> call.result().completeExceptionally(e));
            }
        }
    }

    private synchronized List<Call<Q, R>> takeWaiting() {
        List<Call<Q, R>> calls = List.copyOf(waiting);
        waiting.clear();
        running -= calls.isEmpty() ? 1 : 0;
        return calls;
    }
}
