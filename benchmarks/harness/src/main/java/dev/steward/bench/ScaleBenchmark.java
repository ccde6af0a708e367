package dev.steward.bench;

import dev.steward.sandbox.SuiteService;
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
    static List<Figure> applications(Testbed testbed) throws Exception {
        Steward steward = Steward.start(testbed, HEAP, SuiteService.values());
        Fleet single = new Fleet(steward, "single", 1, 1, 0, null).deploy();
        new Fleet(steward, "warm", 5, 100, 0, null).deploy().destroy();
        medianChange(single);
        var figures = new ArrayList<>(List.of(Figure.single("change-when-empty", "ms", medianChange(single))));
        for (int models : List.of(10, 100)) {
            var fleet = new Fleet(steward, "of" + models, models, 100, 0, null);
            testbed.awaitQuiet();
            figures.add(Figure.single("deploy-" + fleet.applications.size(), "s", Work.seconds(fleet::deploy)));
        }
        figures.add(Figure.single("change-when-full", "ms", medianChange(single)));
        return figures;
    }

    /** Measures CPU and heap while ten thousand applications run and nothing changes. */
    static List<Figure> idle(Testbed testbed) throws Exception {
        Steward steward = Steward.start(testbed, HEAP, SuiteService.values());
        Program provisioner = steward.firstLaunched();
        var empty = Figure.single("heap-when-empty", "MiB", provisioner.liveMebibytes());
        new Fleet(steward, "settled", 100, 100, 0, null).deploy();
        testbed.awaitIdleQueues();
        Duration before = steward.cpu();
        Thread.sleep(IDLE);
        double share = 100.0 * steward.cpu().minus(before).toMillis() / IDLE.toMillis();
        return List.of(
                Figure.single("idle", "% of a core", share),
                empty,
                Figure.single("heap-when-full", "MiB", provisioner.liveMebibytes()));
    }

    /** Measures the migration of ten models with sixty agents each, and then of a hundred. */
    static List<Figure> migrations(Testbed testbed) throws Exception {
        StandInController home = testbed.closing(StandInController.start());
        Steward steward = Steward.start(testbed, HEAP, SuiteService.values());
        Fleet few = new Fleet(steward, "few", 10, MigrateBenchmark.AGENTS_EACH, 0, home.details()).deploy();
        Fleet many = new Fleet(steward, "many", 100, MigrateBenchmark.AGENTS_EACH, 0, home.details()).deploy();
        // This run is the warm-up.
        migrate(testbed, many, 0);
        return List.of(
                Figure.single("migrate-600", "s", migrate(testbed, few, 1)),
                Figure.single("migrate-6000", "s", migrate(testbed, many, 1)));
    }

    private static double migrate(Testbed testbed, Fleet fleet, int round) throws Exception {
        StandInController target = testbed.closing(StandInController.start());
        fleet.introduceTo(target);
        return MigrateBenchmark.time(testbed, fleet, target, round);
    }

    private static double medianChange(Fleet fleet) throws Exception {
        var times = new ArrayList<Double>();
        while (times.size() < CHANGES) {
            times.add(fleet.timeOneChange());
        }
        return Figure.percentile(times, 50);
    }
}
