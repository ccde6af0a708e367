package dev.steward.bench;

import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** Measures how fairly models share a provisioner, and how well two provisioners share the work. */
final class FairnessAndReplicasBenchmark {
    private FairnessAndReplicasBenchmark() {}

    /** Measures the slowest change in one model while another model gets a thousand applications. */
    static List<BenchmarkMeasurement> fairness(BenchmarkTestbed testbed) throws Exception {
        StewardUnderTest steward = StewardUnderTest.start(testbed, 256, StewardService.PROVISIONER);
        BenchmarkModelSet other = new BenchmarkModelSet(steward, "other", 1, 1, 0, null).deploy();
        new BenchmarkModelSet(steward, "warm", 1, 200, 0, null).deploy();
        other.timeOneChange();
        var measurement = new BenchmarkMeasurement("fairness", "ms");
        for (int round = 0; round < BenchmarkRunner.ROUNDS; round++) {
            var flood = new FutureTask<>(new BenchmarkModelSet(steward, "flood" + round, 1, 1000, 0, null)::deploy);
            Thread.startVirtualThread(flood);
            double slowest = 0;
            while (!flood.isDone()) {
                slowest = Math.max(slowest, other.timeOneChange());
            }
            flood.get();
            measurement.add(BenchmarkMeasurement.STEWARD, slowest);
        }
        return List.of(measurement);
    }

    /**
     * Compares one replica with two. The API server is slow and the runners are few, so that the runners are the
     * limit.
     */
    static List<BenchmarkMeasurement> replicas(BenchmarkTestbed testbed) throws Exception {
        URI server = URI.create(testbed.kubernetes().getConfiguration().getMasterUrl());
        DelayingProxy link = testbed.register(new DelayingProxy(server.getPort(), Duration.ofMillis(100)));
        Path kubeconfig = OwnerOnlyFiles.write(
                testbed.dir.resolve("slow-kubeconfig"),
                Files.readString(testbed.cluster.kubeconfig()).replace(":" + server.getPort(), ":" + link.port()));
        var steward = new StewardUnderTest(
                testbed,
                256,
                Map.of(
                        "STEWARD_PEERS",
                        "provisioner",
                        "STEWARD_WORK_RUNNERS",
                        "8",
                        "KUBECONFIG",
                        kubeconfig.toString()));
        var rates = List.of(
                new BenchmarkMeasurement("one-replica", "applications/s"),
                new BenchmarkMeasurement("two-replicas", "applications/s"));
        for (BenchmarkMeasurement rate : rates) {
            steward.launch(StewardService.PROVISIONER).awaitReady();
            new BenchmarkModelSet(steward, rate.name(), 4, 6, 0, null).deploy();
            for (int round = 0; round < BenchmarkRunner.ROUNDS; round++) {
                var fleet = new BenchmarkModelSet(steward, rate.name() + round, 20, 12, 0, null);
                rate.add(
                        BenchmarkMeasurement.STEWARD,
                        fleet.applications.size() / ParallelBenchmarkTasks.seconds(fleet::deploy));
            }
        }
        return rates;
    }
}
