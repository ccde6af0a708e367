package dev.steward.system.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.server.SharedServers;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.SharedSandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Measures one updater, with a small heap and the default settings, against thousands of stand-in controllers. It
 * runs only when it is selected by name.
 */
@Tag("slow")
class UpdaterBenchmark {
    private static final int CONTROLLERS = 2000;
    private static final int HANGING = 200;
    private static final int CHANGES = 50;

    @Test
    void anAddressChangeIsReportedWithinASecondWhileATenthOfTheControllersHang() {
        String kafka = SharedServers.kafka().bootstrap();
        String database = SharedServers.postgres().createDatabase(SharedSandbox.freshName());
        var all = new ArrayList<ExternalControllerDriver>();
        try (var platform = new EventAndReportClient(kafka, _ -> {});
                var updater = ServiceReplica.start(StewardService.CONTROLLER_UPDATER, kafka, database, "-Xmx256m")) {
            Stream.generate(() -> ExternalControllerDriver.start(platform))
                    .limit(CONTROLLERS)
                    .forEach(all::add);
            List<ExternalControllerDriver> hanging = all.subList(0, HANGING);
            List<ExternalControllerDriver> healthy = all.subList(HANGING, CONTROLLERS);
            updater.awaitReady();
            timed("all connected", () -> {
                all.forEach(ExternalControllerDriver::add);
                all.forEach(watched -> watched.await(Status.CONNECTED));
            });
            timed("the hanging ones reported", () -> {
                hanging.forEach(watched -> watched.peer().goSilent());
                hanging.forEach(watched -> watched.await(Status.UNREACHABLE));
            });

            List<Duration> times = healthy.stream()
                    .limit(CHANGES)
                    .map(watched -> time(watched::move))
                    .sorted()
                    .toList();

            System.out.println(
                    "address change: median " + times.get(CHANGES / 2).toMillis() + " ms, slowest "
                            + times.getLast().toMillis() + " ms");
            assertThat(times.getLast()).isLessThan(Duration.ofSeconds(1));
            try (var successor = ServiceReplica.start(StewardService.CONTROLLER_UPDATER, kafka, database, "-Xmx256m")) {
                successor.awaitReady();
                Duration takeOver = timed("taken over", () -> {
                    updater.process().kill();
                    await().atMost(Duration.ofMinutes(1))
                            .until(() -> healthy.stream()
                                    .allMatch(watched -> watched.peer().connections() == 0));
                    await().atMost(Duration.ofMinutes(1))
                            .until(() -> healthy.stream()
                                    .allMatch(watched -> watched.peer().connections() == 1));
                });
                assertThat(takeOver).isLessThan(Duration.ofSeconds(30));
            }
        } finally {
            all.forEach(ExternalControllerDriver::close);
        }
    }

    private static Duration timed(String what, Runnable step) {
        Duration time = time(step);
        System.out.println(what + ": " + time.toMillis() + " ms");
        return time;
    }

    private static Duration time(Runnable step) {
        long start = System.nanoTime();
        step.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
