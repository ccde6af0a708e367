package dev.steward.kubernetes;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one informer running. A watch can go silent without failing, so this checks that it shows Steward's own writes,
 * and twice in each period compares its resource version with the server's. An informer that has fallen behind is
 * replaced by one that lists into the same store.
 */
final class InformerWatchdog {
    private static final Logger LOG = LoggerFactory.getLogger(InformerWatchdog.class);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(3);
    private static final Duration RELIST_DELAY = Duration.ofSeconds(1);

    private static final Duration PROCESS_PAUSE_THRESHOLD = Duration.ofSeconds(5);

    /**
     * A watch counts as broken if it makes no progress for this long while one of Steward's writes has yet to appear in
     * it.
     */
    private static final Duration OWN_WRITE_TIMEOUT = Duration.ofSeconds(5);

    final InformerSelector scope;
    final InformerStore store;
    private final GenericResourceClient resources;
    private final KubernetesCallLimiter calls;
    private final Duration period;
    private final LongSupplier nanoTime;
    private final CountDownLatch firstListingEnded = new CountDownLatch(1);
    private volatile boolean hasListed;
    private volatile @Nullable ClusterException failure;
    private volatile long checkedAt;

    InformerWatchdog(
            GenericResourceClient resources,
            KubernetesCallLimiter calls,
            InformerSelector scope,
            InformerStore store,
            Duration period,
            LongSupplier nanoTime) {
        this.resources = resources;
        this.calls = calls;
        this.scope = scope;
        this.store = store;
        this.period = period;
        this.nanoTime = nanoTime;
        this.checkedAt = nanoTime.getAsLong();
    }

    /** Runs until the thread is interrupted. */
    void run(Runnable listed, Consumer<String> failed) {
        try {
            while (true) {
                try {
                    listAndWatch(listed);
                    Thread.sleep(RELIST_DELAY);
                } catch (RuntimeException | ExecutionException e) {
                    if (Thread.interrupted()) {
                        return;
                    }
                    ClusterException cause = ClusterException.of(e);
                    failure = cause;
                    firstListingEnded.countDown();
                    String message = "Cannot watch " + scope.type().kind() + " objects. " + cause.getMessage();
                    LOG.warn("{}; it will be tried again", message);
                    failed.accept(message);
                    Thread.sleep(Collections.max(List.of(RETRY_DELAY, cause.retryAfter())));
                }
            }
        } catch (InterruptedException _) {
            // The cache has been closed.
        }
    }

    /** Waits until the first listing has succeeded or failed. */
    void awaitFirstListing() throws InterruptedException {
        firstListingEnded.await();
    }

    /** Waits for the first listing only while the informer is younger than this. */
    void awaitFirstListing(Duration limit) throws InterruptedException {
        var _ = firstListingEnded.await(limit.minus(age()).toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Returns false before the first listing, and when listing has failed for a whole period. */
    boolean isCurrent() {
        return hasListed && age().compareTo(period.multipliedBy(2)) < 0;
    }

    Duration age() {
        return Duration.ofNanos(nanoTime.getAsLong() - checkedAt);
    }

    void resetAge() {
        checkedAt = nanoTime.getAsLong();
    }

    Optional<ClusterException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Returns when the informer has stopped or fallen behind, or the credentials have changed. */
    private void listAndWatch(Runnable listed) throws InterruptedException, ExecutionException {
        CompletableFuture<Void> rotated = resources.clients().rotation();
        var informer = new Informer(new ListWatch(resources, scope, ""), calls, store);
        informer.list();
        hasListed = true;
        resetAge();
        failure = null;
        firstListingEnded.countDown();
        listed.run();

        var ended = new CountDownLatch(1);
        var _ = rotated.thenRun(ended::countDown);
        // Closing the executor waits for the watch to end, so the store never has two writers.
        try (var thread = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<?> watch = thread.submit(() -> {
                try {
                    informer.watch();
                    return true;
                } finally {
                    ended.countDown();
                }
            });
            try {
                awaitEndOrLag(ended, informer::serverVersion);
                if (ended.getCount() == 0 && !rotated.isDone()) {
                    watch.get();
                }
            } finally {
                thread.shutdownNow();
            }
        }
    }

    /** Returns when the informer has ended, or has fallen behind Steward's own writes or the server. */
    private void awaitEndOrLag(CountDownLatch ended, LongSupplier serverVersion) throws InterruptedException {
        Duration halfPeriod = period.dividedBy(2);
        long tick = Math.min(halfPeriod.toNanos(), OWN_WRITE_TIMEOUT.toNanos());
        long stalledAt = -1;
        long expected = 0;
        for (long due = nanoTime.getAsLong() + tick;
                !ended.await(tick, TimeUnit.NANOSECONDS);
                due = nanoTime.getAsLong() + tick) {
            // A process that was frozen has missed its timeouts, and its watch may be open but dead.
            if (nanoTime.getAsLong() - due > PROCESS_PAUSE_THRESHOLD.toNanos()) {
                return;
            }
            long reached = store.version();
            // A slow watch still makes progress, so only one that has made none is replaced.
            if (reached == stalledAt) {
                return;
            }
            stalledAt = store.isBehindOwnWrites() ? reached : -1;
            if (age().compareTo(halfPeriod) >= 0) {
                // An idle watch advances by the bookmark that comes each minute. A server whose version is lower than
                // ours was restored from a backup.
                long onServer = serverVersion.getAsLong();
                if (reached < expected || onServer < reached) {
                    return;
                }
                expected = onServer;
                resetAge();
                store.forgetWatchedWrites();
            }
        }
    }
}
