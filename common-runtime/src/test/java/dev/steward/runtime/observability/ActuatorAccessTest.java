package dev.steward.runtime.observability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.StubServiceProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The service listens on 127.0.0.2, which it does not count as local, so that address stands in for the network. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems have only one loopback address")
@Tag("slow")
class ActuatorAccessTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "spring.main.cloud-platform=kubernetes",
                "management.server.port=0 management.server.address=127.0.0.2"
            })
    void onlyHealthAndMetricsAreAnsweredOverTheNetwork(String more, @TempDir Path folder) throws Exception {
        try (var steward = new IsolatedServiceTestEnvironment()) {
            var settings = new ArrayList<>(steward.addresses());
            settings.add("server.address=127.0.0.2");
            settings.addAll(List.of(more.split(" ", -1)));
            try (var service = new StubServiceProcess(folder, settings)) {
                service.awaitReady();

                for (String open : List.of("health", "health/liveness", "metrics", "prometheus")) {
                    assertThat(service.get(open).statusCode()).as(open).isEqualTo(200);
                }
                for (String closed : List.of("workers", "loggers", "loggers/ROOT", "workers;/health", "")) {
                    assertThat(service.get(closed).statusCode()).as(closed).isEqualTo(403);
                }
            }
        }
    }
}
