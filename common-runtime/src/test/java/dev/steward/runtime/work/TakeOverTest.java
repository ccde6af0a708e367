package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.rig.Gate;
import dev.steward.runtime.rig.Installation;
import dev.steward.runtime.rig.Pair;
import dev.steward.runtime.rig.Replica;
import dev.steward.runtime.rig.Warnings;
import dev.steward.runtime.rig.Wire;
import dev.steward.runtime.scaler.Messages;
import dev.steward.runtime.scaler.Patience;
import dev.steward.runtime.scaler.Script;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class TakeOverTest {
    @RegisterExtension
    static final Pair PAIR = new Pair();

    private final Installation steward = PAIR.installation();
    private final Script script = steward.script();
    private final Wire wire = steward.wire();
    private final WorkKey key = Messages.newKey();
    private final Gate gate = new Gate();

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
            gate.passDeaf();
            return call.usual();
        });
        wire.scale(key, 1, 3);
        Script.Call stalled = script.awaitCall(key, 1);
        stalled.lease().requireLease();

        steward.replicaOf(stalled).link().freeze();
        wire.scale(key, 2, 5);
        wire.awaitScale(key, 5);

        assertThatThrownBy(stalled.lease()::requireLease)
                .isInstanceOfSatisfying(
                        RunCancelledException.class,
                        e -> assertThat(e.trigger()).isEqualTo(RunCancelledException.Trigger.LEASE_LOST));
        try (var warnings = new Warnings()) {
            steward.replicaOf(stalled).link().restore();
            gate.open();
            warnings.awaitLines(1, key + " has ended");
        }
        assertThat(steward.reached(key)).contains(5);
        assertThat(wire.reports(key).getLast().scale()).isEqualTo(5);
    }

    @Test
    void anOutcomeThatWasOnItsWayWhenTheReplicaStalledIsRefusedByTheDatabase() {
        WorkKey woken = Messages.newKey();
        script.onFirstRun(key, call -> {
            steward.replicaOf(call).link().freeze();
            return Outcome.done()
                    .publishing(List.of(Messages.status(key, 1, 3)))
                    .waking(List.of(woken));
        });
        PAIR.a().wake(key);
        Script.Call stalled = script.awaitCall(key, 1);
        assertThat(script.awaitCall(key, 2).replica()).isNotEqualTo(stalled.replica());
        wire.scale(key, 2, 5);
        wire.awaitScale(key, 5);

        try (var warnings = new Warnings()) {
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
                key, _ -> Outcome.done().storing(gate::passDeaf).publishing(List.of(Messages.status(key, 1, 9))));

        wire.scale(key, 1, 3);
        wire.awaitScale(key, 3);
        try (var warnings = new Warnings()) {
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

        Patience.briefly()
                .atMost(Installation.LEASE.plusSeconds(1))
                .untilAsserted(() -> assertThat(gate.waiting()).isZero());
    }

    @Test
    void aRunThatWasCountedAsEndedCannotCommitEvenIfNobodyHasTakenItsKey() {
        script.onFirstRun(key, _ -> {
            // The key is made not due, so that no replica takes it.
            steward.execute(
                    "UPDATE work SET lease_until = now(), due_at = now() + interval '1 day' WHERE subject = '%s'"
                            .formatted(key.subject()));
            PAIR.a().bean(WorkQueue.class).awaitEarlierRuns(Messages.sibling(key, ""));
            return Outcome.done().publishing(List.of(Messages.status(key, 1, 9)));
        });

        try (var warnings = new Warnings()) {
            PAIR.a().wake(key);
            warnings.awaitLines(1, key + " has ended");
        }
        wire.scale(key, 2, 5);

        assertThat(wire.awaitScale(key, 5)).hasSize(1);
    }

    @Test
    void aReplicaThatIsCutOffFromTheDatabaseLeavesItsPartitionsToTheOther() {
        Patience.briefly().until(() -> wire.consumers().size() == 2);
        PAIR.a().link().cut();

        for (int partition = 0; partition < 3; partition++) {
            WorkKey sent = Messages.newKey();
            wire.send(
                    new ProducerRecord<>(wire.name(Topic.APPLICATIONS), partition, null, Messages.scaled(sent, 1, 3)));
            assertThat(script.awaitCall(sent, 1).replica()).isEqualTo("b");
        }
    }

    @Test
    void aStoppingReplicaHandsBackItsKeysAndItsRolesWithoutWaitingForTheirLeases() {
        try (var longLeases = new Installation()) {
            Replica leaving = longLeases.start("a", "steward.lease=1h");
            longLeases.script().onFirstRun(key, gate::hold);
            longLeases.wire().scale(key, 1, 3);
            gate.awaitWaiting(1);
            longLeases.start("b", "steward.lease=1h");

            leaving.close();

            assertThat(longLeases.wire().awaitScale(key, 3)).hasSize(1);
            assertThat(longLeases.script().calls(key)).map(Script.Call::replica).containsExactly("a", "b");
        }
    }
}
