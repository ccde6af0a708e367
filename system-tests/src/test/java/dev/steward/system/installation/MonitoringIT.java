package dev.steward.system.installation;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.SharedSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitoringIT {
    private static final Pattern METRIC = Pattern.compile("\\b([a-z][a-z0-9_]*)\\{");

    @Test
    void theWatchesAndTheBreakerOfTheClusterAreShown() {
        for (var service : List.of(StewardService.PROVISIONER, StewardService.UNDERTAKER)) {
            var address = SharedSandbox.sandbox().address(service);
            await().until(() -> ServiceReplica.actuator(address, "workers")
                    .contains("{\"name\":\"cluster-watches\",\"state\":\"RUNNING\""));
            assertThat(ServiceReplica.actuator(address, "prometheus"))
                    .containsPattern("steward_breakers.party=\"cluster\".*\"closed\". 1")
                    .containsPattern("resilience4j_bulkhead_max_allowed_concurrent_calls.name=\"kubernetes\".* 64")
                    .containsPattern("resilience4j_circuitbreaker_calls_seconds_count.*name=\"kubernetes\"")
                    .containsPattern("resilience4j_retry_calls_total.*name=\"kubernetes\"");
        }
    }

    @Test
    void noModelApplicationOrControllerGetsASeriesOfItsOwn() {
        try (var platform = new EventAndReportClient(SharedSandbox.sandbox().kafkaBootstrap(), _ -> {});
                var watched = ExternalControllerDriver.start(platform)) {
            var model = new ModelDriver(platform, SharedSandbox.freshName());
            model.create(null);
            model.deploy("counted", 0, SampleApplicationSpecs.PLAIN);
            model.await("counted", ApplicationStatus.Status.ACTIVE);
            watched.add();
            watched.await(ExternalControllerStatus.Status.CONNECTED);

            assertThat(StewardService.values())
                    .allSatisfy(service -> assertThat(ServiceReplica.actuator(
                                    SharedSandbox.sandbox().address(service), "prometheus"))
                            .doesNotContain(
                                    model.uuid().value(),
                                    model.name().value(),
                                    "\"counted",
                                    watched.initial().uuid().value()));
            watched.remove();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"alerts.yaml", "dashboard.json"})
    void everyMetricThatIsShippedInARuleOrAPanelIsServed(String file) throws IOException {
        Set<String> served = Stream.of(StewardService.values())
                .flatMap(service -> ServiceReplica.actuator(
                                SharedSandbox.sandbox().address(service), "prometheus")
                        .lines())
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("[{ ]", 2)[0])
                .collect(toSet());
        List<String> queries =
                Files.readAllLines(SandboxCommand.home()
                                .resolve("deploy/monitoring")
                                .resolve(file))
                        .stream()
                        .filter(line -> line.matches("\\s*\"?expr\"?:.*"))
                        .toList();

        // Each metric in a query has a selector in braces, which tells it from functions and labels.
        assertThat(queries)
                .isNotEmpty()
                .allSatisfy(query -> assertThat(METRIC.matcher(query).results().map(metric -> metric.group(1)))
                        .isNotEmpty()
                        .isSubsetOf(served));
    }
}
