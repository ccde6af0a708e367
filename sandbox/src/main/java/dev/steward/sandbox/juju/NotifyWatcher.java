package dev.steward.sandbox.juju;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Juju's NotifyWatcher. Changes that happen while no client waits are merged into one notification. Thread-safe. */
final class NotifyWatcher {
    private final Queue<CompletableFuture<Object>> waiting = new ArrayDeque<>();
    private boolean changed;

    synchronized CompletableFuture<Object> next() {
        var next = new CompletableFuture<Object>();
        waiting.add(next);
        if (changed) {
            fire();
        }
        return next;
    }

    synchronized void fire() {
        CompletableFuture<Object> next = waiting.poll();
        changed = next == null;
        if (next != null) {
            next.complete(Map.of());
        }
    }

    synchronized void stop() {
        waiting.forEach(
                next -> next.completeExceptionally(new JujuFacadeException("stopped", "the watcher was stopped")));
        waiting.clear();
    }
}
