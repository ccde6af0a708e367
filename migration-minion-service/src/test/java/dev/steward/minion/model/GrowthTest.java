package dev.steward.minion.model;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Limits;
import dev.steward.events.codec.Json;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GrowthTest {
    private final Rehearsal given = new Rehearsal();

    @Test
    void ofManyMigrationsTheLatestStayAndTheOneThatDecidesTheControllerAndAReplayChangesNothing() {
        given.enter("moved", 1, Phase.DONE);
        for (int attempt = 2; attempt < 30; attempt++) {
            given.enter("attempt" + attempt, 10L * attempt, Phase.VALIDATION);
            given.enter("attempt" + attempt, 10L * attempt + 1, Phase.ABORT);
        }

        assertThat(given.model.migrations()).hasSize(8);
        assertThat(given.progress.routes()).hasSize(8);
        assertThat(given.lock().move().migrationId().value()).isEqualTo("moved");
        assertThat(given.model.with(Rehearsal.phase("attempt2", 20, Phase.VALIDATION)))
                .isEqualTo(given.model);
    }

    @Test
    void aModelThatHasGoneKeepsOnlyAVersionButNotWhileItIsLocked() {
        given.enter("1", 1, Phase.QUIESCE);
        var drained = new ModelWorkloads(
                99, Rehearsal.MODEL, ModelWorkloads.Namespace.READY, "", List.of(), List.of(), true, 0, null);
        assertThat(given.model.with(drained).expiring().migration()).isPresent();

        given.enter("1", 2, Phase.DONE);
        assertThat(given.model.expiring()).isEqualTo(given.model);

        Model expired = given.model.with(drained).expiring();
        assertThat(expired.migration()).isEmpty();
        assertThat(expired.with(Rehearsal.phase("1", 1, Phase.QUIESCE))).isEqualTo(expired);
    }

    @Test
    void aModelThatHasNotComeKeepsOnlyWhatHasMovedIt() {
        assertThat(Model.UNKNOWN
                        .with(Rehearsal.phase("1", 1, Phase.ABORT))
                        .expiring()
                        .migration())
                .isEmpty();
        assertThat(Model.UNKNOWN
                        .with(Rehearsal.phase("1", 1, Phase.DONE))
                        .expiring()
                        .migration())
                .isPresent();
    }

    @Test
    void theReportOnTheMostAgentsWithTheLongestNamesAndMessagesFitsIntoARecord() {
        List<AgentTag> agents = IntStream.range(0, Limits.AGENTS)
                .mapToObj(number -> new AgentTag("application-" + "a".repeat(236) + number))
                .toList();
        given.heard = agents.stream()
                .limit(1000)
                .collect(toMap(agent -> agent, _ -> new Answer("Failed", "\1".repeat(Limits.MESSAGE_LENGTH))));

        MigrationStatus status = given.enter("1", 1, Phase.QUIESCE, agents.toArray(AgentTag[]::new));

        assertThat(status.failed()).isNotEmpty();
        assertThat(Json.bytes(status)).isLessThan(1_000_000);
    }
}
