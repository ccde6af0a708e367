package dev.steward.runtime.store;

import dev.steward.runtime.loop.FatalErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * Serves calls that come at the same time with one call to the database. A lone call waits for no other, and none joins a
 * batch that has already begun. Batches run on threads of their own, so interrupting one caller harms no other.
 */
public final class Batcher<Q, A> {
    /** With two, one batch that is stuck on a lock holds up only its own callers. */
    private static final int AT_ONCE = 2;

    private record Call<Q, A>(Q question, CompletableFuture<A> answer) {}

    private final Function<List<Q>, A> batch;
    private final List<Call<Q, A>> waiting = new ArrayList<>();
    private int running;

    public Batcher(Function<List<Q>, A> batch) {
        this.batch = batch;
    }

    /** Returns the answer to the whole batch that the question was in, or throws what that threw. */
    public A call(Q question) {
        var call = new Call<Q, A>(question, new CompletableFuture<>());
        synchronized (this) {
            waiting.add(call);
            if (running < AT_ONCE && waiting.size() == 1) {
                running++;
                Thread.ofVirtual().name("batch").start(this::serve);
            }
        }
        try {
            return call.answer().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    private void serve() {
        for (List<Call<Q, A>> calls = next(); !calls.isEmpty(); calls = next()) {
            try {
                A answer = batch.apply(calls.stream().map(Call::question).toList());
                calls.forEach(call -> call.answer().complete(answer));
            } catch (RuntimeException | Error e) {
                FatalErrors.endIfSo(e);
                calls.forEach(call -> call.answer().completeExceptionally(e));
            }
        }
    }

    private synchronized List<Call<Q, A>> next() {
        List<Call<Q, A>> calls = List.copyOf(waiting);
        waiting.clear();
        running -= calls.isEmpty() ? 1 : 0;
        return calls;
    }
}
