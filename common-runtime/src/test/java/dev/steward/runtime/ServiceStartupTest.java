package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.StubServiceProcess;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import dev.steward.sandbox.server.SharedServers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ServiceStartupTest {
    @TempDir
    Path folder;

    @AutoClose
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    private final String password = SharedServers.postgres().url().replaceAll(".*password=", "");
    private final WorkKey key = StubServiceEventFactory.newKey();

    @AfterEach
    void theDatabaseIsBack() {
        SharedServers.postgres().start();
    }

    @Test
    void aStartLogsAFewLinesAndAfterAKillASuccessorTakesOver() throws Exception {
        try (var service = new StubServiceProcess(folder, steward.addresses())) {
            service.awaitReady();
            steward.kafka().scale(key, 1, 3);
            steward.kafka().awaitScale(key, 3);

            assertThat(service.log().lines()).hasSizeLessThan(9).noneMatch(line -> line.contains("WARN"));
        }

        steward.kafka().scale(key, 2, 5);

        steward.start("successor");

        steward.kafka().awaitScale(key, 5);
    }

    @Test
    void aServiceWaitsForItsDatabaseAndNeverShowsItsPassword() throws Exception {
        var verbose = new ArrayList<>(steward.addresses());
        verbose.addAll(List.of("logging.level.org.hibernate=info", "logging.level.org.postgresql.Driver=debug"));
        SharedServers.postgres().stop();
        try (var service = new StubServiceProcess(folder, verbose)) {
            AwaitilityDefaults.eventually().until(() -> service.log().contains("refused"));
            SharedServers.postgres().start();
            service.awaitReady();
            String healthy = service.get("health").body();
            SharedServers.postgres().stop();
            HttpResponse<String> sick = service.get("health");

            assertThat(sick.statusCode()).isEqualTo(503);
            AwaitilityDefaults.eventually()
                    .until(() -> service.get("health/workers").body().contains("work-queue"));
            assertThat(service.get("health/liveness").statusCode()).isEqualTo(200);
            assertThat(healthy + sick.body() + service.log()).doesNotContain(password);
        }
    }
}
