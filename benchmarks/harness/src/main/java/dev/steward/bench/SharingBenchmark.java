package dev.steward.bench;

import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.host.PrivateFiles;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** Measures how fairly models share a provisioner, and how well two provisioners share the work. */
final class SharingBenchmark {
    private SharingBenchmark() {}

    /** Measures the slowest change in one model while another model gets a thousand applications. */
    static List<Figure> fairness(Testbed testbed) throws Exception {
        Steward steward = Steward.start(testbed, 256, SuiteService.PROVISIONER);
        Fleet other = new Fleet(steward, "other", 1, 1, 0, null).deploy();
        new Fleet(steward, "warm", 1, 200, 0, null).deploy();
        other.timeOneChange();
        var figure = new Figure("fairness", "ms");
        for (int round = 0; round < Bench.ROUNDS; round++) {
            var flood = new FutureTask<>(new Fleet(steward, "flood" + round, 1, 1000, 0, null)::deploy);
            Thread.startVirtualThread(flood);
            double slowest = 0;
            while (!flood.isDone()) {
                slowest = Math.max(slowest, other.timeOneChange());
            }
            flood.get();
            figure.add(Figure.STEWARD, slowest);
        }
        return List.of(figure);
    }

    /**
     * Compares one replica with two. The API server is slow and the runners are few, so that the runners are the
     * limit.
     */
    static List<Figure> replicas(Testbed testbed) throws Exception {
        URI server = URI.create(testbed.kubernetes().getConfiguration().getMasterUrl());
        SlowLink link = testbed.closing(new SlowLink(server.getPort(), Duration.ofMillis(100)));
        Path kubeconfig = PrivateFiles.write(
                testbed.dir.resolve("slow-kubeconfig"),
                Files.readString(testbed.cluster.kubeconfig()).replace(":" + server.getPort(), ":" + link.port()));
        var steward = new Steward(
                testbed,
                256,
                Map.of(
                        "STEWARD_PEERS",
                        "provisioner",
                        "STEWARD_WORK_RUNNERS",
                        "8",
                        "KUBECONFIG",
                        kubeconfig.toString()));
        var rates = List.of(new Figure("one-replica", "applications/s"), new Figure("two-replicas", "applications/s"));
        for (Figure rate : rates) {
            steward.launch(SuiteService.PROVISIONER).ready();
            new Fleet(steward, rate.name(), 4, 6, 0, null).deploy();
            for (int round = 0; round < Bench.ROUNDS; round++) {
                var fleet = new Fleet(steward, rate.name() + round, 20, 12, 0, null);
                rate.add(Figure.STEWARD, fleet.applications.size() / Work.seconds(fleet::deploy));
            }
        }
        return rates;
    }
}
