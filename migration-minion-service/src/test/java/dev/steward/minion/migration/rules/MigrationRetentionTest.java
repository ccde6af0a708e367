package dev.steward.minion.migration.rules;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.EventLimits;
import dev.steward.events.codec.Json;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MigrationRetentionTest {
    private final MigrationFixture given = new MigrationFixture();

    @Test
    void onlyTheLatestAttemptsAndTheLastSuccessAreKeptEvenAfterAReplay() {
        given.enter("moved", 1, Phase.DONE);
        for (int attempt = 2; attempt < 30; attempt++) {
            given.enter("attempt" + attempt, 10L * attempt, Phase.VALIDATION);
            given.enter("attempt" + attempt, 10L * attempt + 1, Phase.ABORT);
        }

        assertThat(given.desired.attempts()).hasSize(8);
        assertThat(given.state.routes()).hasSize(8);
        assertThat(given.lock().move().migrationId().value()).isEqualTo("moved");
        assertThat(given.desired.with(MigrationFixture.phase("attempt2", 20, Phase.VALIDATION)))
                .isEqualTo(given.desired);
    }

    @Test
    void theAttemptsOfADrainedModelExpireUnlessItIsLocked() {
        given.enter("1", 1, Phase.QUIESCE);
        var drained = new ModelWorkloads(
                99,
                MigrationFixture.MODEL,
                ModelWorkloads.Namespace.READY,
                "",
                List.of(),
                List.of(),
                true,
                0,
                null,
                null,
                null);
        assertThat(given.desired.with(drained).afterExpiry().currentAttempt()).isPresent();

        given.enter("1", 2, Phase.DONE);
        assertThat(given.desired.afterExpiry()).isEqualTo(given.desired);

        DesiredMigration expired = given.desired.with(drained).afterExpiry();
        assertThat(expired.currentAttempt()).isEmpty();
        assertThat(expired.with(MigrationFixture.phase("1", 1, Phase.QUIESCE))).isEqualTo(expired);
    }

    @Test
    void theAttemptsOfAModelThatWasNeverCreatedExpireUnlessOneSucceeded() {
        assertThat(DesiredMigration.NONE
                        .with(MigrationFixture.phase("1", 1, Phase.ABORT))
                        .afterExpiry()
                        .currentAttempt())
                .isEmpty();
        assertThat(DesiredMigration.NONE
                        .with(MigrationFixture.phase("1", 1, Phase.DONE))
                        .afterExpiry()
                        .currentAttempt())
                .isPresent();
    }

    @Test
    void theReportOnTheMostAgentsWithTheLongestNamesAndMessagesFitsIntoARecord() {
        List<AgentTag> agents = IntStream.range(0, EventLimits.AGENTS)
                .mapToObj(number -> new AgentTag("application-" + "a".repeat(236) + number))
                .toList();
        given.publishedAnswers = agents.stream()
                .limit(1000)
                .collect(toMap(
                        agent -> agent, _ -> new AgentAnswer("Failed", "\1".repeat(EventLimits.MESSAGE_LENGTH))));

        MigrationStatus status = given.enter("1", 1, Phase.QUIESCE, agents.toArray(AgentTag[]::new));

        assertThat(status.failed()).isNotEmpty();
        assertThat(Json.bytes(status)).isLessThan(1_000_000);
    }
}
