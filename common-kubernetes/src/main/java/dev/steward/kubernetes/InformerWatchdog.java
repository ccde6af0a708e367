package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one informer running. A watch can go silent without failing, so it is checked against Steward's own writes, and
 * twice in a period against the server. An informer that has fallen behind is replaced, and lists into the same store.
 */
final class InformerWatchdog {
    private static final Logger LOG = LoggerFactory.getLogger(InformerWatchdog.class);
    private static final long PAGE = 500;
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(3);
    private static final Duration BETWEEN_LISTINGS = Duration.ofSeconds(1);

    private static final Duration FREEZE = Duration.ofSeconds(5);

    /** A watch that stands still for so long, although it owes the event of one of Steward's writes, is broken. */
    private static final Duration ECHO_LIMIT = Duration.ofSeconds(5);

    /**
     * An informer lists anew by itself when its version has expired, as after a restart of the API server. An object that
     * came and went meanwhile brings no event.
     */
    private record RelistHandler(Runnable listed) implements ResourceEventHandler<GenericKubernetesResource> {
        @Override
        public void onList(String resourceVersion, boolean remainedEmpty) {
            listed.run();
        }

        @Override
        public void onAdd(GenericKubernetesResource added) {}

        @Override
        public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {}

        @Override
        public void onDelete(GenericKubernetesResource deleted, boolean finalStateUnknown) {}
    }

    final WatchScope scope;
    final CompactStore store;
    private final GenericResources resources;
    private final Duration period;
    private final CountDownLatch tried = new CountDownLatch(1);
    private volatile @Nullable SharedIndexInformer<GenericKubernetesResource> informer;
    private volatile @Nullable ClusterException failure;
    private volatile long checkedAt = System.nanoTime();

    InformerWatchdog(
            GenericResources resources,
            WatchScope scope,
            Duration period,
            Function<KubernetesObject, List<String>> indexer,
            Consumer<KubernetesObject> listener) {
        this.resources = resources;
        this.scope = scope;
        this.period = period;
        this.store = new CompactStore(
                resource -> resources.toObject(scope.type(), resource),
                scope.transform(),
                indexer,
                listener,
                this::watchedVersion);
    }

    /** Runs until the thread is interrupted. */
    void run(Runnable listed, Consumer<String> failed) {
        try {
            while (true) {
                try {
                    follow(listed);
                    Thread.sleep(BETWEEN_LISTINGS);
                } catch (RuntimeException | ExecutionException e) {
                    if (Thread.interrupted()) {
                        return;
                    }
                    ClusterException cause = explain(e);
                    failure = cause;
                    tried.countDown();
                    String message = "Cannot watch " + scope.type().kind() + " objects. " + cause.getMessage();
                    LOG.warn("{}; it will be tried again", message);
                    failed.accept(message);
                    Thread.sleep(AFTER_FAILURE);
                }
            }
        } catch (InterruptedException _) {
            // The cache has been closed.
        }
    }

    /** Waits until the first listing has ended, well or badly. */
    void awaitFirstListing() throws InterruptedException {
        tried.await();
    }

    /** Returns false before the first listing, and when listing has failed for a whole period. */
    boolean isCurrent() {
        return informer != null && age().compareTo(period.multipliedBy(2)) < 0;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - checkedAt);
    }

    Optional<ClusterException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Returns when the informer has stopped or fallen behind, or the credentials have changed. */
    private void follow(Runnable listed) throws InterruptedException, ExecutionException {
        CompletableFuture<Void> rotated = resources.clients().rotation();
        var selected = resources
                .of(scope.type())
                .inAnyNamespace()
                .withLabels(scope.labels())
                .withFields(scope.fields());
        try (var next = selected.withLimit(PAGE).runnableInformer(0)) {
            Runnable forgetWrites = store.forgetWritesLater();
            next.removeNamespaceIndex().itemStore(store).exceptionHandler((_, _) -> false);
            next.addEventHandler(new RelistHandler(() -> {
                if (next.equals(informer)) {
                    listed.run();
                }
            }));
            next.start().toCompletableFuture().get();
            informer = next;
            forgetWrites.run();
            checkedAt = System.nanoTime();
            failure = null;
            tried.countDown();
            listed.run();

            var ended = new CountDownLatch(1);
            var _ = CompletableFuture.anyOf(rotated, next.stopped().toCompletableFuture())
                    .whenComplete((_, _) -> ended.countDown());
            watchOver(ended, () -> serverVersion(selected));
        }
    }

    /** Returns when the informer has ended, or has fallen behind Steward's own writes or the server. */
    private void watchOver(CountDownLatch ended, LongSupplier serverVersion) throws InterruptedException {
        Duration halfPeriod = period.dividedBy(2);
        long tick = Math.min(halfPeriod.toNanos(), ECHO_LIMIT.toNanos());
        long stalledAt = -1;
        long expected = 0;
        for (long due = System.nanoTime() + tick;
                !ended.await(tick, TimeUnit.NANOSECONDS);
                due = System.nanoTime() + tick) {
            // A process that was frozen has missed its time-outs, and may hold a watch that is open and says nothing.
            if (System.nanoTime() - due > FREEZE.toNanos()) {
                return;
            }
            long reached = watchedVersion();
            // A watch that is only slow still moves, and is not replaced for this.
            if (reached == stalledAt) {
                return;
            }
            stalledAt = store.awaitsEcho() ? reached : -1;
            if (age().compareTo(halfPeriod) >= 0) {
                // An idle watch keeps up by the bookmark that comes each minute. A server that is behind was restored.
                long onServer = serverVersion.getAsLong();
                if (reached < expected || onServer < reached) {
                    return;
                }
                expected = onServer;
                checkedAt = System.nanoTime();
                store.forgetWatchedWrites();
            }
        }
    }

    private long watchedVersion() {
        var current = informer;
        return current == null ? 0 : Long.parseLong(current.lastSyncResourceVersion());
    }

    private static long serverVersion(
            FilterWatchListDeletable<GenericKubernetesResource, GenericKubernetesResourceList, ?> selected) {
        return Long.parseLong(
                selected.list(new ListOptionsBuilder().withLimit(1L).build())
                        .getMetadata()
                        .getResourceVersion());
    }

    private static ClusterException explain(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClusterException known) {
                return known;
            }
            if (cause instanceof KubernetesClientException answer && answer.getCode() > 0) {
                return ClusterException.of(answer);
            }
        }
        return ClusterException.unreachable(failure);
    }
}
