package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/** Fills a store from a list, and then keeps it up to date from a watch. */
record Informer(ListWatch source, KubernetesCallLimiter calls, InformerStore store) {
    /** This is the API server's own time limit for a request. A page of large objects can take that long. */
    private static final Duration LIST_TIMEOUT = Duration.ofMinutes(1);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

    /** The cache is behind for up to this long after an outage. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);

    void list() {
        Runnable forgetWrites = store.forgetWritesLater();
        var listed = new HashSet<String>();
        String version = source.list(LIST_TIMEOUT, calls::retrying, object -> listed.add(store.put(object)));
        store.retainOnly(listed);
        store.advanceTo(Long.parseLong(version));
        forgetWrites.run();
    }

    /**
     * Watches, and reconnects after outages. It returns when the server no longer has the events since the store's
     * version.
     *
     * @throws ClusterException if the server refuses the watch
     */
    void watch() throws InterruptedException {
        Duration pause = FIRST_PAUSE;
        while (true) {
            long from = store.version();
            Duration retryAfter = Duration.ZERO;
            try {
                source.watch(from, this::apply);
            } catch (ClusterException e) {
                if (e.isExpired()) {
                    return;
                }
                if (e.kind() != ClusterException.Kind.UNREACHABLE) {
                    throw e;
                }
                retryAfter = e.retryAfter();
            }
            pause = store.version() == from
                    ? Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))
                    : FIRST_PAUSE;
            Thread.sleep(Collections.max(List.of(pause, retryAfter)));
        }
    }

    long serverVersion() {
        return Long.parseLong(calls.retrying(() -> source.currentVersion(LIST_TIMEOUT)));
    }

    private void apply(String type, KubernetesObject object) {
        switch (type) {
            case "ADDED", "MODIFIED" -> store.put(object);
            case "DELETED" -> store.remove(object);
            default -> {}
        }
        store.advanceTo(Long.parseLong(object.resourceVersion()));
    }
}
