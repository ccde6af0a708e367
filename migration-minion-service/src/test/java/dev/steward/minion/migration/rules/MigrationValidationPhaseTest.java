package dev.steward.minion.migration.rules;

import static dev.steward.minion.migration.rules.MigrationFixture.DB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.EventLimits;
import dev.steward.events.codec.Json;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MigrationValidationPhaseTest {
    private static final AgentLoginResult BUSY =
            new AgentLoginResult.Failed(AgentLoginResult.FailureKind.BUSY, Reason.CONTROLLER_BUSY, "try again");
    private static final AgentLoginResult DOWN = new AgentLoginResult.Failed(
            AgentLoginResult.FailureKind.TRANSIENT, Reason.CONTROLLER_UNREACHABLE, "no answer");

    private final MigrationFixture given = new MigrationFixture();
    private final AgentLoginResult passes = given.login;

    @Test
    void aRepeatedPhaseBringsOneLoginAndOneAnswer() {
        given.enter("a", 5, Phase.VALIDATION);

        assertThat(given.enter("a", 6, Phase.VALIDATION).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(given.logins).isOne();
        assertThat(given.answers).hasSize(1);
    }

    @Test
    void aBusyTargetIsTriedWithoutLimitAndWithNoNewEvent() {
        given.login = BUSY;
        given.enter("a", 5, Phase.VALIDATION);
        tryAgain(100, Duration.ofMinutes(1));
        assertThat(given.report.requeue()).isEqualTo(MigrationPlan.Requeue.AFTER_BACKOFF);
        assertThat(given.answers).isEmpty();

        given.login = passes;

        assertThat(given.run().outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void aTargetThatFailsTwiceAndThenWorksPasses() {
        given.login = DOWN;
        given.enter("a", 5, Phase.VALIDATION);
        assertThat(given.run().message()).contains("no answer");
        given.login = passes;

        assertThat(given.run().outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(given.logins).isEqualTo(3);
    }

    @Test
    void aTargetThatStaysDownFailsAfterFiveMinutesAndThatAnswerIsFinal() {
        given.login = DOWN;
        given.enter("a", 5, Phase.VALIDATION);
        assertThat(tryAgain(9, Duration.ofSeconds(30)).outcome()).isEqualTo(Outcome.PENDING);
        assertThat(tryAgain(1, Duration.ofSeconds(30)).failed())
                .containsExactly(new MigrationStatus.Failure(DB, "no answer"));
        given.login = passes;

        given.enter("a", 6, Phase.IMPORT);

        assertThat(given.enter("a", 7, Phase.VALIDATION).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(given.answers).map(MigrationReported::reason).containsExactly("ControllerUnreachable");
    }

    @Test
    void manyQuickRetriesDoNotFailTheTargetSooner() {
        given.login = DOWN;
        given.enter("a", 5, Phase.VALIDATION);

        assertThat(tryAgain(100, Duration.ofMillis(100)).outcome()).isEqualTo(Outcome.PENDING);
    }

    @Test
    void aSecondAttemptForgetsTheFirstOnesAnswers() {
        given.login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.REJECTED, Reason.WRONG_CERTIFICATE, "");
        assertThat(given.enter("a", 5, Phase.VALIDATION).outcome()).isEqualTo(Outcome.FAILED);
        given.login = passes;

        assertThat(given.enter("b", 6, Phase.VALIDATION).outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void aPublishedAnswerIsKeptEvenIfARestoredDatabaseHasForgottenIt() {
        given.publishedAnswers = Map.of(DB, new AgentAnswer("WrongCertificate", "earlier"));

        assertThat(given.enter("a", 5, Phase.VALIDATION).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(given.logins).isZero();
        assertThat(given.answers).isEmpty();
    }

    @Test
    void anApplicationWhoseSecretIsGoneIsStillAsked() {
        given.secretIsGone = true;
        given.login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.REJECTED, Reason.NO_PASSWORD, "gone");

        assertThat(given.enter("a", 5, Phase.VALIDATION).failed())
                .map(MigrationStatus.Failure::agent)
                .containsExactly(DB);
    }

    @Test
    void aModelWithNoAgentsStillGetsItsAnswer() {
        given.secret = null;

        assertThat(given.enter("a", 5, Phase.VALIDATION).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(given.answers).isEmpty();
    }

    @Test
    void anApplicationThatIsListedAnswersForItself() {
        assertThat(given.enter("a", 5, Phase.VALIDATION, DB).waitingFor()).containsExactly(DB.value());
        assertThat(given.logins).isZero();

        given.publishedAnswers = Map.of(DB, AgentAnswer.SUCCESS);

        assertThat(given.run().outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void theStatusOfTheLargestMigrationFitsOnATopic() {
        AgentTag[] agents = IntStream.range(0, EventLimits.AGENTS)
                .mapToObj(n -> new AgentTag("unit-" + "a".repeat(52) + "-" + n))
                .toArray(AgentTag[]::new);
        given.publishedAnswers = Stream.of(agents)
                .limit(EventLimits.AGENTS / 2)
                .collect(toMap(
                        agent -> agent, _ -> new AgentAnswer("Failed", "\1".repeat(EventLimits.MESSAGE_LENGTH))));

        MigrationStatus status = given.enter("a", 5, Phase.QUIESCE, agents);

        assertThat(status.message()).startsWith("2500 of 5001 agents failed");
        assertThat(Json.write(status).getBytes(UTF_8).length).isLessThan(1_000_000);
    }

    private MigrationStatus tryAgain(int times, Duration apart) {
        MigrationStatus status = null;
        for (int i = 0; i < times; i++) {
            given.now = given.now.plus(apart);
            status = given.run();
        }
        return status;
    }
}
