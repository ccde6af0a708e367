package dev.steward.system.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.report.Report;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.server.SharedServers;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.SharedSandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests two updaters that have their own servers. Their timeouts and intervals are about a tenth of the defaults. */
@Tag("slow")
class UpdaterReplicasIT {
    private final String kafka = SharedServers.kafka().bootstrap();
    private final String database = SharedServers.postgres().createDatabase(SharedSandbox.freshName());
    private final List<Report> reports = new ArrayList<>();

    @Test
    void oneReplicaWatchesAndDetectsASilentControllerAndTheOtherTakesOver() {
        try (var platform = new EventAndReportClient(kafka, entry -> reports.add(entry.report()));
                var healthy = ExternalControllerDriver.start(platform);
                var hanging = ExternalControllerDriver.start(platform);
                var one = updater();
                var other = updater()) {
            one.awaitReady();
            other.awaitReady();
            healthy.add();
            hanging.add();
            long again = healthy.add();
            healthy.await(
                    "the second event",
                    report -> report.status() == Status.CONNECTED && EventAndReportClient.reflects(report, again));
            hanging.await(Status.CONNECTED);
            await().during(Duration.ofSeconds(1))
                    .until(() ->
                            healthy.peer().connections() == 1 && hanging.peer().connections() == 1);
            ServiceReplica watcher = breakers(one, "closed") == 2 ? one : other;

            hanging.peer().goSilent();
            assertThat(hanging.await(Status.UNREACHABLE).message()).contains("in time", "It last answered at");
            await().until(() -> breakers(watcher, "open") == 1);
            await().until(() -> breakers(watcher, "half_open") == 1);
            await().until(() -> breakers(watcher, "open") == 1);
            healthy.move();
            hanging.peer().resume();
            hanging.await(Status.CONNECTED);
            await().until(() -> breakers(watcher, "closed") == 2);
            assertThat(reports.stream()
                            .map(ExternalControllerStatus.class::cast)
                            .filter(report -> report.status() == Status.UNREACHABLE))
                    .singleElement()
                    .matches(report ->
                            report.controllerUuid().equals(hanging.initial().uuid()));

            watcher.process().kill();
            healthy.move();
            await().until(() ->
                    healthy.peer().connections() == 1 && hanging.peer().connections() == 1);
        }
    }

    private ServiceReplica updater() {
        return ServiceReplica.start(
                StewardService.CONTROLLER_UPDATER,
                kafka,
                database,
                "-Dsteward.lease=3s",
                "-Dsteward.watch.ping-interval=500ms",
                "-Dsteward.watch.timeout=2s",
                "-Dsteward.watch.longest-retry=10s");
    }

    private static int breakers(ServiceReplica replica, String state) {
        String line = ServiceReplica.actuator(replica.address(), "prometheus")
                .lines()
                .filter(it -> it.startsWith("steward_breakers{") && it.contains("state=\"" + state + "\""))
                .findFirst()
                .orElseThrow();
        return (int) Double.parseDouble(line.substring(line.lastIndexOf(' ')));
    }
}
