package dev.steward.bench;

import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.juju.StandInController;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Ten times the work, and then nothing to do. It takes so long that it has one round. */
final class ScaleBenchmark {
    /** It holds one of the listings with which the services check their watches. */
    private static final Duration IDLE = Duration.ofMinutes(5);

    private static final int CHANGES = 30;

    private record Times(double provision, double migrate) {}

    private ScaleBenchmark() {}

    static List<Figure> run(Testbed testbed) throws Exception {
        StandInController home = testbed.closing(StandInController.start());
        Steward steward = Steward.start(testbed, 512, SuiteService.values());
        Fleet single = new Fleet(steward, "single", 1, 1, 0, null).deploy();
        Fleet warmUp = new Fleet(steward, "warm", 10, MigrateBenchmark.AGENTS_EACH, 0, home.details()).deploy();
        migrate(testbed, warmUp);
        warmUp.destroy();
        medianChange(single);
        var figures = new ArrayList<>(List.of(Figure.single("change-when-empty", "ms", medianChange(single))));
        Times small = load(testbed, steward, home, 1);
        Times large = load(testbed, steward, home, 10);
        figures.add(Figure.single("provision-tenfold", "times as long", large.provision() / small.provision()));
        figures.add(Figure.single("migrate-tenfold", "times as long", large.migrate() / small.migrate()));
        figures.add(Figure.single("change-when-full", "ms", medianChange(single)));
        Duration before = steward.cpu();
        Thread.sleep(IDLE);
        figures.add(Figure.single(
                "idle", "% of a core", 100.0 * steward.cpu().minus(before).toMillis() / IDLE.toMillis()));
        return figures;
    }

    /** So many thousand applications until they are active, and the migration of six tenths of them. */
    private static Times load(Testbed testbed, Steward steward, StandInController home, int thousands)
            throws Exception {
        var moving = new Fleet(
                steward, "moving" + thousands, 10 * thousands, MigrateBenchmark.AGENTS_EACH, 0, home.details());
        var staying = new Fleet(steward, "staying" + thousands, 4 * thousands, 100, 0, home.details());
        testbed.awaitQuiet();
        double provision = Work.seconds(() -> {
            staying.send();
            moving.deploy();
            staying.awaitActive();
        });
        var times = new Times(provision, migrate(testbed, moving));
        System.out.println("  " + thousands + ",000 applications, in seconds: " + times);
        return times;
    }

    private static double migrate(Testbed testbed, Fleet fleet) throws Exception {
        StandInController target = testbed.closing(StandInController.start());
        fleet.introduceTo(target);
        return MigrateBenchmark.time(testbed, fleet, target, 0);
    }

    private static double medianChange(Fleet fleet) throws Exception {
        var times = new ArrayList<Double>();
        while (times.size() < CHANGES) {
            times.add(fleet.timeOneChange());
        }
        return Figure.percentile(times, 50);
    }
}
