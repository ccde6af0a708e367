package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.core.simple.JdbcClient;

class RequeueSchedulingTest {
    @RegisterExtension
    static final TwoReplicasExtension PAIR = new TwoReplicasExtension();

    private final IsolatedServiceTestEnvironment steward = PAIR.installation();
    private final StubReconcilerScript script = steward.script();
    private final KafkaTestClient wire = steward.kafka();
    private final WorkKey key = StubServiceEventFactory.newKey();

    @Test
    void aTimerRunsTheKeyAgainButNotEarly() {
        script.onFirstRun(key, _ -> ReconcileOutcome.again(Duration.ofMillis(500)));

        PAIR.a().wake(key);

        assertThat(pauseBefore(2)).isBetween(Duration.ofMillis(500), Duration.ofSeconds(2));
    }

    @Test
    void aFailedRunWaitsAsLongAsTheOtherSideAskedAlthoughItWasWokenMeanwhile() {
        script.onFirstRun(key, _ -> {
            PAIR.b().wake(key);
            return ReconcileOutcome.failed("throttled", Duration.ofMillis(700));
        });

        PAIR.a().wake(key);

        assertThat(pauseBefore(2)).isGreaterThanOrEqualTo(Duration.ofMillis(700));
    }

    @Test
    void aWakeCutsATimerShort() {
        script.onFirstRun(key, _ -> ReconcileOutcome.again(Duration.ofDays(365)));
        PAIR.a().wake(key);
        AwaitilityDefaults.eventually()
                .until(() -> steward.database()
                        .sql("SELECT due_at > now() FROM work WHERE subject = ?")
                        .param(key.subject())
                        .query(Boolean.class)
                        .single());

        PAIR.b().wake(key);
        steward.awaitSettled(key);

        assertThat(script.calls(key)).hasSize(2);
    }

    @Test
    void theWaitDoublesWithEachFailureAndStartsOverAfterASuccess() {
        script.onRun(key, call -> switch (call.number()) {
            case 1, 2, 4, 6 -> ReconcileOutcome.failed("refused");
            case 3 -> throw new IllegalStateException("an exception is a failure too");
            case 5 -> ReconcileOutcome.again(Duration.ZERO);
            default -> call.usual();
        });

        PAIR.a().wake(key);

        assertThat(pauseBefore(2)).isGreaterThan(Duration.ofMillis(79));
        assertThat(pauseBefore(4)).isGreaterThan(Duration.ofMillis(319));
        assertThat(pauseBefore(5)).isGreaterThan(Duration.ofMillis(639));
        assertThat(pauseBefore(7)).isLessThan(Duration.ofMillis(639));
    }

    @Test
    void anOutcomeThatCannotBeStoredLeavesNothingAndIsRetriedAsAFailure() {
        WorkKey other = StubServiceEventFactory.newKey();
        script.onFirstRun(
                key,
                call -> ReconcileOutcome.failed("the peer said \0")
                        .publishing(List.of(StubServiceEventFactory.status(key, 1, 9)))
                        .waking(List.of(other))
                        .storing(() -> steward.replicaOf(call)
                                .bean(JdbcClient.class)
                                .sql("UPDATE scale SET note = ?")
                                .param("the peer said \0")
                                .update()));

        wire.scale(key, 1, 3);

        assertThat(wire.awaitScale(key, 3)).hasSize(1);
        assertThat(script.calls(other)).isEmpty();
        assertThat(pauseBefore(2)).isLessThan(IsolatedServiceTestEnvironment.LEASE.dividedBy(2));
    }

    private Duration pauseBefore(int run) {
        return Duration.between(
                script.awaitCall(key, run - 1).began(),
                script.awaitCall(key, run).began());
    }
}
