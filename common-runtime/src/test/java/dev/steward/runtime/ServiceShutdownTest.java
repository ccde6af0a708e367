package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.StubServiceProcess;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceApplication;
import dev.steward.runtime.work.WorkKey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ServiceShutdownTest {
    @TempDir
    Path folder;

    @AutoClose
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    @Test
    void sigtermHandsAHangingRunBackAndLeavesTheGroupWithinTenSeconds() throws Exception {
        try (var service = new StubServiceProcess(folder, steward.addresses())) {
            service.awaitReady();
            steward.kafka().scale(StubServiceApplication.HANGS, 1, 1);
            steward.kafka().scale(StubServiceApplication.FAILS, 1, 1);
            AwaitilityDefaults.eventually()
                    .until(() ->
                            tokens().size() == 1 && service.log().contains("[" + StubServiceApplication.FAILS + "] "));

            service.terminate();
            service.awaitExit(Duration.ofSeconds(10));

            assertThat(tokens()).isEmpty();
            assertThat(steward.kafka().consumers()).isEmpty();
        }
        steward.start("successor");
        steward.kafka().awaitScale(StubServiceApplication.HANGS, 1);
    }

    static List<WorkKey> placesToRunOutOfMemory() {
        return List.of(
                StubServiceApplication.RUNS_OUT_OF_MEMORY,
                StubServiceApplication.RUNS_OUT_ON_ANOTHER_THREAD,
                StubServiceApplication.RUNS_OUT_IN_A_LIBRARY);
    }

    @ParameterizedTest
    @MethodSource("placesToRunOutOfMemory")
    void aFatalErrorEndsTheProcessWithAFailure(WorkKey key) throws Exception {
        try (var service = new StubServiceProcess(folder, steward.addresses())) {
            service.awaitReady();

            steward.kafka().scale(key, 1, 1);

            assertThat(service.awaitExit(Duration.ofSeconds(30))).isOne();
            assertThat(service.log()).contains("Fatal error", "OutOfMemoryError");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flyway_runtime_history", "flyway_schema_history"})
    void aSchemaOfALaterReleaseIsRefused(String history) {
        steward.start("earlier").close();
        steward.execute("INSERT INTO " + history
                + " VALUES (99, '99', 'later', 'SQL', 'V99__later.sql', 0, 'steward', now(), 0, true)");

        assertThatThrownBy(() -> steward.launch("again")).hasStackTraceContaining("not resolved locally: 99");
    }

    private List<Long> tokens() {
        return steward.database()
                .sql("SELECT token FROM work WHERE token IS NOT NULL")
                .query(Long.class)
                .list();
    }
}
