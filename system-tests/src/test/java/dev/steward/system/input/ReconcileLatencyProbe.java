package dev.steward.system.input;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SampleManifests;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/**
 * A model with one small application, which is changed once a second to measure Steward's latency under another
 * load.
 */
final class ReconcileLatencyProbe implements AutoCloseable {
    private final EventAndReportClient platform;
    private final ModelDriver model;
    private final IntFunction<String> specification;
    private int changes;

    private ReconcileLatencyProbe(String kafka, IntFunction<String> specification) {
        this.specification = specification;
        platform = new EventAndReportClient(kafka, _ -> {});
        model = new ModelDriver(platform, "small-" + UUID.randomUUID());
        model.create(null);
        model.await(ModelStatus.Status.AVAILABLE);
        change();
    }

    /** Returns a model with only a ConfigMap, so its latency is only Steward's and the API server's. */
    static ReconcileLatencyProbe withoutPods(String kafka) {
        return new ReconcileLatencyProbe(
                kafka, change -> SampleManifests.objects(SampleManifests.configMap("settings", "v" + change)));
    }

    /** Returns a model whose pod each change replaces, so its latency includes Kubernetes' controllers and the node. */
    static ReconcileLatencyProbe withAPod(String kafka) {
        return new ReconcileLatencyProbe(
                kafka, change -> SampleApplicationSpecs.with("\"restartToken\": \"" + change + "\""));
    }

    /** Runs the load, and returns the longest that a change took meanwhile. */
    Duration slowestChangeDuring(Runnable load) {
        var ended = new CountDownLatch(1);
        var slowest = CompletableFuture.supplyAsync(() -> changeUntil(ended), Thread.ofPlatform()::start);
        try {
            load.run();
        } finally {
            ended.countDown();
            slowest.exceptionally(_ -> Duration.ZERO).join();
        }
        return slowest.join();
    }

    @Override
    public void close() {
        platform.close();
    }

    private Duration changeUntil(CountDownLatch ended) {
        Duration slowest = Duration.ZERO;
        try {
            do {
                slowest = Collections.max(List.of(slowest, change()));
            } while (!ended.await(1, TimeUnit.SECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return slowest;
    }

    private Duration change() {
        Instant start = Instant.now();
        model.deploy("small", null, specification.apply(++changes));
        model.await("small", ApplicationStatus.Status.ACTIVE);
        return Duration.between(start, Instant.now());
    }
}
