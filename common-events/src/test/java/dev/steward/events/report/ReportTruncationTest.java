package dev.steward.events.report;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.EventLimits;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.codec.Json;
import dev.steward.events.report.MigrationStatus.Failure;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTruncationTest {
    private static final int KAFKA_RECORD_BYTES = 1024 * 1024;

    @Test
    void aModelReportWithinTheLimitsIsUnchanged() {
        ModelStatus report = modelStatus("Deleting", blockers(200), List.of(new Resource("volume", "pv-1")));

        assertThat(ReportTruncation.fit(report)).isEqualTo(report);
    }

    @Test
    void aModelReportListsTheFirst200BlockersAndCountsTheRest() {
        ModelStatus fitted = ReportTruncation.fit(modelStatus("Deleting", blockers(2000), List.of()));

        assertThat(fitted.blockers()).isEqualTo(blockers(200));
        assertThat(fitted.message()).isEqualTo("Deleting. 1800 more blockers are not listed");
    }

    @Test
    void largeBlockersAndLeftoversAreCutByTheirSize() {
        String text = "€".repeat(EventLimits.MESSAGE_LENGTH);
        ModelStatus fitted = ReportTruncation.fit(modelStatus(
                "",
                nCopies(100, new Blocker("Pod", text, text, Instant.EPOCH)),
                nCopies(100, new Resource("volume", text))));

        assertThat(fitted.blockers()).hasSize(37);
        assertThat(fitted.leftovers()).hasSize(74);
        assertThat(fitted.message()).isEqualTo("63 more blockers are not listed. 26 more leftovers are not listed");
        assertThat(Json.bytes(fitted)).isLessThan(KAFKA_RECORD_BYTES);
    }

    @Test
    void aMigrationReportListsTheFirst1000AwaitedAnd50FailedAgents() {
        assertThat(ReportTruncation.fit(migrationStatus(1001, 51))).isEqualTo(migrationStatus(1000, 50));
        assertThat(ReportTruncation.fit(migrationStatus(3, 2))).isEqualTo(migrationStatus(3, 2));
    }

    private static ModelStatus modelStatus(String message, List<Blocker> blockers, List<Resource> leftovers) {
        return new ModelStatus(
                7,
                Map.of("dying", 1L),
                SampleEventPayloads.MODEL,
                null,
                ModelStatus.Status.DESTROYING,
                "NotEmpty",
                message,
                blockers,
                leftovers,
                Instant.EPOCH,
                null,
                Map.of(),
                List.of());
    }

    private static MigrationStatus migrationStatus(int awaited, int failed) {
        return new MigrationStatus(
                7,
                Map.of("migration", 1L),
                SampleEventPayloads.MODEL,
                new MigrationId("move-1"),
                Phase.QUIESCE,
                true,
                MigrationStatus.Outcome.FAILED,
                "AgentFailed",
                "Some agents failed",
                numbered(awaited, i -> "machine-" + i),
                numbered(failed, i -> new Failure(new AgentTag("unit-db-" + i), "refused")));
    }

    private static List<Blocker> blockers(int count) {
        return numbered(count, i -> new Blocker("Role", "role-" + i, "is being deleted", Instant.EPOCH));
    }

    private static <T> List<T> numbered(int count, IntFunction<T> item) {
        return IntStream.range(0, count).mapToObj(item).toList();
    }
}
