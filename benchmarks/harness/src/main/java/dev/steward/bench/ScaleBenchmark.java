package dev.steward.bench;

import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.juju.StandInController;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Measures Steward at ten times the usual size. That takes so long that there is only one round. */
final class ScaleBenchmark {
    /** This covers one whole period of the services' checks of their watches. */
    private static final Duration IDLE = Duration.ofMinutes(5);

    private static final int CHANGES = 30;
    private static final int HEAP = 512;

    private ScaleBenchmark() {}

    /** Measures the time until a thousand applications are active, and then ten thousand more. */
    static List<BenchmarkMeasurement> applications(BenchmarkTestbed testbed) throws Exception {
        StewardUnderTest steward = StewardUnderTest.start(testbed, HEAP, StewardService.values());
        BenchmarkModelSet single = new BenchmarkModelSet(steward, "single", 1, 1, 0, null).deploy();
        new BenchmarkModelSet(steward, "warm", 5, 100, 0, null).deploy().destroy();
        medianChange(single);
        var measurements =
                new ArrayList<>(List.of(BenchmarkMeasurement.single("change-when-empty", "ms", medianChange(single))));
        for (int models : List.of(10, 100)) {
            var fleet = new BenchmarkModelSet(steward, "of" + models, models, 100, 0, null);
            testbed.awaitNoClusterWrites();
            measurements.add(BenchmarkMeasurement.single(
                    "deploy-" + fleet.applications.size(), "s", ParallelBenchmarkTasks.seconds(fleet::deploy)));
        }
        measurements.add(BenchmarkMeasurement.single("change-when-full", "ms", medianChange(single)));
        return measurements;
    }

    /** Measures CPU and heap while ten thousand applications run and nothing changes. */
    static List<BenchmarkMeasurement> idle(BenchmarkTestbed testbed) throws Exception {
        StewardUnderTest steward = StewardUnderTest.start(testbed, HEAP, StewardService.values());
        BenchmarkedJvmProcess provisioner = steward.firstLaunched();
        var empty = BenchmarkMeasurement.single("heap-when-empty", "MiB", provisioner.liveMebibytes());
        new BenchmarkModelSet(steward, "settled", 100, 100, 0, null).deploy();
        testbed.awaitIdleQueues();
        Duration before = steward.cpu();
        Thread.sleep(IDLE);
        double share = 100.0 * steward.cpu().minus(before).toMillis() / IDLE.toMillis();
        return List.of(
                BenchmarkMeasurement.single("idle", "% of a core", share),
                empty,
                BenchmarkMeasurement.single("heap-when-full", "MiB", provisioner.liveMebibytes()));
    }

    /** Measures the migration of ten models with sixty agents each, and then of a hundred. */
    static List<BenchmarkMeasurement> migrations(BenchmarkTestbed testbed) throws Exception {
        StandInController home = testbed.register(StandInController.start());
        StewardUnderTest steward = StewardUnderTest.start(testbed, HEAP, StewardService.values());
        BenchmarkModelSet few = new BenchmarkModelSet(
                        steward, "few", 10, ModelMigrationBenchmark.AGENTS_EACH, 0, home.details())
                .deploy();
        BenchmarkModelSet many = new BenchmarkModelSet(
                        steward, "many", 100, ModelMigrationBenchmark.AGENTS_EACH, 0, home.details())
                .deploy();
        // This run is the warm-up.
        migrate(testbed, many, 0);
        return List.of(
                BenchmarkMeasurement.single("migrate-600", "s", migrate(testbed, few, 1)),
                BenchmarkMeasurement.single("migrate-6000", "s", migrate(testbed, many, 1)));
    }

    private static double migrate(BenchmarkTestbed testbed, BenchmarkModelSet fleet, int round) throws Exception {
        StandInController target = testbed.register(StandInController.start());
        fleet.registerAgentsWith(target);
        return ModelMigrationBenchmark.time(testbed, fleet, target, round);
    }

    private static double medianChange(BenchmarkModelSet fleet) throws Exception {
        var times = new ArrayList<Double>();
        while (times.size() < CHANGES) {
            times.add(fleet.timeOneChange());
        }
        return BenchmarkMeasurement.percentile(times, 50);
    }
}
