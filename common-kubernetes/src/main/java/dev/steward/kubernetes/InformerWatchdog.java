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
 * Keeps one informer running. A watch can go silent without failing, so it is checked against Steward's own writes, and
 * twice in a period against the server. An informer that has fallen behind is replaced, and lists into the same store.
 */
final class InformerWatchdog {
    private static final Logger LOG = LoggerFactory.getLogger(InformerWatchdog.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(3);
    private static final Duration BETWEEN_LISTINGS = Duration.ofSeconds(1);

    private static final Duration FREEZE = Duration.ofSeconds(5);

    /** A watch that stands still for so long, although it owes the event of one of Steward's writes, is broken. */
    private static final Duration ECHO_LIMIT = Duration.ofSeconds(5);

    final WatchScope scope;
    final CompactStore store;
    private final GenericResources resources;
    private final CallLimiter calls;
    private final Duration period;
    private final LongSupplier nanoTime;
    private final CountDownLatch tried = new CountDownLatch(1);
    private volatile boolean hasListed;
    private volatile @Nullable ClusterException failure;
    private volatile long checkedAt;

    InformerWatchdog(
            GenericResources resources,
            CallLimiter calls,
            WatchScope scope,
            CompactStore store,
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
                    follow(listed);
                    Thread.sleep(BETWEEN_LISTINGS);
                } catch (RuntimeException | ExecutionException e) {
                    if (Thread.interrupted()) {
                        return;
                    }
                    ClusterException cause = ClusterException.of(e);
                    failure = cause;
                    tried.countDown();
                    String message = "Cannot watch " + scope.type().kind() + " objects. " + cause.getMessage();
                    LOG.warn("{}; it will be tried again", message);
                    failed.accept(message);
                    Thread.sleep(Collections.max(List.of(AFTER_FAILURE, cause.retryAfter())));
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

    /** Waits for the first listing only while the informer is younger than this. */
    void awaitFirstListing(Duration limit) throws InterruptedException {
        var _ = tried.await(limit.minus(age()).toNanos(), TimeUnit.NANOSECONDS);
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
    private void follow(Runnable listed) throws InterruptedException, ExecutionException {
        CompletableFuture<Void> rotated = resources.clients().rotation();
        var informer = new Informer(new ListWatch(resources, scope, ""), calls, store);
        informer.list();
        hasListed = true;
        resetAge();
        failure = null;
        tried.countDown();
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
                watchOver(ended, informer::serverVersion);
                if (ended.getCount() == 0 && !rotated.isDone()) {
                    watch.get();
                }
            } finally {
                thread.shutdownNow();
            }
        }
    }

    /** Returns when the informer has ended, or has fallen behind Steward's own writes or the server. */
    private void watchOver(CountDownLatch ended, LongSupplier serverVersion) throws InterruptedException {
        Duration halfPeriod = period.dividedBy(2);
        long tick = Math.min(halfPeriod.toNanos(), ECHO_LIMIT.toNanos());
        long stalledAt = -1;
        long expected = 0;
        for (long due = nanoTime.getAsLong() + tick;
                !ended.await(tick, TimeUnit.NANOSECONDS);
                due = nanoTime.getAsLong() + tick) {
            // A process that was frozen has missed its time-outs, and may hold a watch that is open and says nothing.
            if (nanoTime.getAsLong() - due > FREEZE.toNanos()) {
                return;
            }
            long reached = store.version();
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
                resetAge();
                store.forgetWatchedWrites();
            }
        }
    }
}
