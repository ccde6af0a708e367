package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.RuntimeLogCapture;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class WorkQueueLeaseTakeoverTest {
    @RegisterExtension
    static final TwoReplicasExtension PAIR = new TwoReplicasExtension();

    private final IsolatedServiceTestEnvironment steward = PAIR.installation();
    private final StubReconcilerScript script = steward.script();
    private final KafkaTestClient wire = steward.kafka();
    private final WorkKey key = StubServiceEventFactory.newKey();
    private final ThreadBlockingGate gate = new ThreadBlockingGate();

    @AfterEach
    void restoreReplicas() {
        gate.open();
        PAIR.a().link().restore();
        PAIR.b().link().restore();
        PAIR.a().awaitReady();
        PAIR.b().awaitReady();
    }

    @Test
    void aReplicaThatStalledPastItsLeaseCanNeitherWriteNorCommit() {
        script.onFirstRun(key, call -> {
            gate.passUninterruptibly();
            return call.usual();
        });
        wire.scale(key, 1, 3);
        StubReconcilerScript.Call stalled = script.awaitCall(key, 1);
        stalled.context().checkBeforeWrite();

        steward.replicaOf(stalled).link().freeze();
        wire.scale(key, 2, 5);
        wire.awaitScale(key, 5);

        assertThatThrownBy(stalled.context()::checkBeforeWrite)
                .isInstanceOfSatisfying(
                        ReconcileCancelledException.class,
                        e -> assertThat(e.trigger()).isEqualTo(ReconcileCancelledException.Trigger.LEASE_LOST));
        try (var warnings = new RuntimeLogCapture()) {
            steward.replicaOf(stalled).link().restore();
            gate.open();
            warnings.awaitLines(1, key + " has ended");
        }
        assertThat(steward.reached(key)).contains(5);
        assertThat(wire.reports(key).getLast().scale()).isEqualTo(5);
    }

    @Test
    void anOutcomeThatWasOnItsWayWhenTheReplicaStalledIsRefusedByTheDatabase() {
        WorkKey woken = StubServiceEventFactory.newKey();
        script.onFirstRun(key, call -> {
            steward.replicaOf(call).link().freeze();
            return ReconcileOutcome.done()
                    .publishing(List.of(StubServiceEventFactory.status(key, 1, 3)))
                    .waking(List.of(woken));
        });
        PAIR.a().wake(key);
        StubReconcilerScript.Call stalled = script.awaitCall(key, 1);
        assertThat(script.awaitCall(key, 2).replica()).isNotEqualTo(stalled.replica());
        wire.scale(key, 2, 5);
        wire.awaitScale(key, 5);

        try (var warnings = new RuntimeLogCapture()) {
            steward.replicaOf(stalled).link().restore();
            warnings.awaitLines(1, key + " has ended");
        }

        steward.awaitSettled(key);
        steward.awaitSettled(woken);
        assertThat(wire.reports(key)).map(ApplicationStatus::scale).containsExactly(5);
        assertThat(script.calls(woken)).isEmpty();
    }

    @Test
    void aReplicaThatStallsInsideItsCommitDoesNotKeepTheKeyLocked() {
        script.onFirstRun(
                key,
                _ -> ReconcileOutcome.done()
                        .storing(gate::passUninterruptibly)
                        .publishing(List.of(StubServiceEventFactory.status(key, 1, 9))));

        wire.scale(key, 1, 3);
        wire.awaitScale(key, 3);
        try (var warnings = new RuntimeLogCapture()) {
            gate.open();
            warnings.awaitLines(1, key + " has ended");
        }

        steward.awaitSettled(key);
        assertThat(wire.reports(key)).map(ApplicationStatus::scale).containsExactly(3);
    }

    @Test
    void aRunIsInterruptedWhenItsLeaseEndsEvenIfTheRenewalHangs() {
        script.onFirstRun(key, gate::hold);
        PAIR.a().wake(key);
        gate.awaitWaiting(1);

        steward.replicaOf(script.awaitCall(key, 1)).link().freeze();

        AwaitilityDefaults.eventually()
                .atMost(IsolatedServiceTestEnvironment.LEASE.plusSeconds(1))
                .untilAsserted(() -> assertThat(gate.waiting()).isZero());
    }

    @Test
    void aRunThatWasCountedAsEndedCannotCommitEvenIfNobodyHasTakenItsKey() {
        script.onFirstRun(key, _ -> {
            // The key is made not due, so that no replica takes it.
            steward.execute(
                    "UPDATE work SET lease_until = now(), due_at = now() + interval '1 day' WHERE subject = '%s'"
                            .formatted(key.subject()));
            PAIR.a().bean(WorkQueue.class).awaitEarlierRuns(StubServiceEventFactory.sibling(key, ""));
            return ReconcileOutcome.done().publishing(List.of(StubServiceEventFactory.status(key, 1, 9)));
        });

        try (var warnings = new RuntimeLogCapture()) {
            PAIR.a().wake(key);
            warnings.awaitLines(1, key + " has ended");
        }
        wire.scale(key, 2, 5);

        assertThat(wire.awaitScale(key, 5)).hasSize(1);
    }

    @Test
    void aReplicaThatIsCutOffFromTheDatabaseLeavesItsPartitionsToTheOther() {
        AwaitilityDefaults.eventually().until(() -> wire.consumers().size() == 2);
        PAIR.a().link().cut();

        for (int partition = 0; partition < 3; partition++) {
            WorkKey sent = StubServiceEventFactory.newKey();
            wire.send(new ProducerRecord<>(
                    wire.name(Topic.APPLICATIONS), partition, null, StubServiceEventFactory.scaled(sent, 1, 3)));
            assertThat(script.awaitCall(sent, 1).replica()).isEqualTo("b");
        }
    }

    @Test
    void aStoppingReplicaHandsBackItsKeysAndItsRolesWithoutWaitingForTheirLeases() {
        try (var longLeases = new IsolatedServiceTestEnvironment()) {
            InProcessServiceReplica leaving = longLeases.start("a", "steward.lease=1h");
            longLeases.script().onFirstRun(key, gate::hold);
            longLeases.kafka().scale(key, 1, 3);
            gate.awaitWaiting(1);
            longLeases.start("b", "steward.lease=1h");

            leaving.close();

            assertThat(longLeases.kafka().awaitScale(key, 3)).hasSize(1);
            assertThat(longLeases.script().calls(key))
                    .map(StubReconcilerScript.Call::replica)
                    .containsExactly("a", "b");
        }
    }
}
