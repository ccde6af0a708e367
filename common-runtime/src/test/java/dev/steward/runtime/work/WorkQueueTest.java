package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkQueueTest {
    @RegisterExtension
    static final TwoReplicasExtension PAIR = new TwoReplicasExtension();

    private final IsolatedServiceTestEnvironment steward = PAIR.installation();
    private final StubReconcilerScript script = steward.script();
    private final KafkaTestClient wire = steward.kafka();
    private final WorkKey key = StubServiceEventFactory.newKey();
    private final ThreadBlockingGate gate = new ThreadBlockingGate();

    @AfterEach
    void releaseRuns() {
        gate.open();
    }

    @Test
    void aKeyHasOneRunnerAtATimeAcrossReplicas() {
        var running = new AtomicInteger();
        var most = new AtomicInteger();
        script.onRun(key, call -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            PAIR.a().wake(key);
            PAIR.b().wake(key);
            running.decrementAndGet();
            return call.usual();
        });

        PAIR.a().wake(key);
        script.awaitCall(key, 100);
        // The replica that ends a run hears of it first, so the other must keep asking to get a turn.
        AwaitilityDefaults.eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
            steward.replicaBesides(script.calls(key).getFirst()).wake(StubServiceEventFactory.newKey());
            return script.calls(key).stream()
                            .map(StubReconcilerScript.Call::replica)
                            .distinct()
                            .count()
                    == 2;
        });
        script.onRun(key, StubReconcilerScript.Call::usual);

        assertThat(most).hasValue(1);
    }

    @Test
    void wakesDuringARunCauseExactlyOneMoreRun() {
        script.onFirstRun(key, gate::hold);
        PAIR.a().wake(key);
        gate.awaitWaiting(1);

        PAIR.a().wake(key);
        PAIR.b().wake(key);
        gate.open();
        steward.awaitSettled(key);

        assertThat(script.calls(key)).hasSize(2);
    }

    @Test
    void anOutcomeWakesOtherKeysAndItsOwnOnlyIfItSaysSo() {
        WorkKey other = StubServiceEventFactory.newKey();
        script.onRun(key, call -> ReconcileOutcome.done().waking(List.of(call.number() == 1 ? key : other)));

        PAIR.a().wake(key);
        steward.awaitSettled(key);
        steward.awaitSettled(other);

        assertThat(script.calls(key)).hasSize(2);
        assertThat(script.calls(other)).hasSize(1);
    }

    @Test
    void aLongRunKeepsItsLeaseAndItsConsumerAndGivesWayOnlyToAnUrgentEvent() {
        script.onFirstRun(key, gate::hold);
        wire.scale(key, 1, 3);
        gate.awaitWaiting(1);
        Set<String> consumers = AwaitilityDefaults.eventually().until(wire::consumers, members -> members.size() == 2);
        wire.scale(key, 2, 4);

        // This is longer than both the lease and the consumer's poll limit.
        AwaitilityDefaults.throughout(Duration.ofMillis(3500))
                .until(() -> gate.waiting() == 1 && script.calls(key).size() == 1);
        WorkKey other = StubServiceEventFactory.newKey();
        Instant sent = Instant.now();
        wire.scale(other, 1, 2);
        wire.scale(key, 3, 0);

        assertThat(wire.awaitScale(key, 0)).hasSize(1);
        assertThat(script.awaitCall(key, 2).began()).isBefore(sent.plusSeconds(2));
        assertThat(script.awaitCall(other, 1).began()).isBefore(sent.plusSeconds(2));
        assertThat(wire.consumers()).isEqualTo(consumers);
    }

    @Test
    void anUrgentWakeInterruptsARunOnAnotherReplica() {
        script.onFirstRun(key, gate::hold);
        PAIR.a().wake(key);

        steward.replicaBesides(script.awaitCall(key, 1)).bean(WorkQueue.class).wake(List.of(key), Set.of(key));
        steward.awaitSettled(key);

        assertThat(script.calls(key)).hasSize(2);
    }

    @Test
    void awaitingEarlierRunsIgnoresLaterOnesAndOtherSubjects() {
        WorkKey model = StubServiceEventFactory.sibling(key, "");
        WorkKey later = StubServiceEventFactory.sibling(key, "later");
        WorkKey otherSubject = StubServiceEventFactory.newKey();
        var earlier = new ThreadBlockingGate();
        script.onRun(key, earlier::hold);
        Stream.of(model, later, otherSubject).forEach(held -> script.onRun(held, gate::hold));
        PAIR.a().wake(key, model, otherSubject);
        earlier.awaitWaiting(1);
        gate.awaitWaiting(2);

        WorkQueue queue = steward.replicaBesides(script.awaitCall(key, 1)).bean(WorkQueue.class);
        var waiting = new FutureTask<Void>(() -> {
            queue.awaitEarlierRuns(model);
            return null;
        });
        Thread.startVirtualThread(waiting);
        AwaitilityDefaults.throughout(Duration.ofMillis(500)).until(() -> !waiting.isDone());
        PAIR.b().wake(later);
        gate.awaitWaiting(3);
        earlier.open();

        assertThat(waiting).succeedsWithin(Duration.ofSeconds(10));
        assertThat(gate.waiting()).isEqualTo(3);
    }
}
