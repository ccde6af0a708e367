package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.runtime.support.BlockingGate;
import dev.steward.runtime.support.InProcessReplica;
import dev.steward.runtime.support.TestInstallation;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceMessages;
import dev.steward.runtime.testservice.TestWaits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReconcileLimitsTest {
    @AutoClose
    private final TestInstallation steward = new TestInstallation();

    private final StubReconcilerScript script = steward.script();
    private final WorkKey key = StubServiceMessages.newKey();
    private final BlockingGate gate = new BlockingGate();

    @Test
    void aRunPastItsLimitIsInterruptedAndCountsAsFailed() {
        InProcessReplica replica = steward.start("a", "steward.work.run-limit=500ms", "steward.backoff.first=500ms");
        script.onFirstRun(key, gate::hold);

        replica.wake(key);

        assertThat(Duration.between(
                        script.awaitCall(key, 1).began(),
                        script.awaitCall(key, 2).began()))
                .isGreaterThan(Duration.ofMillis(800));
        assertThat(gate.waiting()).isZero();
    }

    @Test
    void runsThatOnlyComputeKeepNoOtherRunWaiting() {
        InProcessReplica replica = steward.start("a");
        var computing = new AtomicLong();
        var finish = new AtomicBoolean();
        int moreThanTheCores = Math.min(Runtime.getRuntime().availableProcessors() + 1, 127);
        try {
            for (int i = 0; i < moreThanTheCores; i++) {
                WorkKey busy = StubServiceMessages.newKey();
                script.onRun(busy, call -> {
                    computing.incrementAndGet();
                    while (!finish.get()) {
                        Thread.onSpinWait();
                    }
                    return call.usual();
                });
                replica.wake(busy);
            }
            TestWaits.eventually().until(() -> computing.get() >= moreThanTheCores);

            steward.kafka().scale(key, 1, 3);

            assertThat(steward.kafka().awaitScale(key, 3)).hasSize(1);
        } finally {
            finish.set(true);
        }
    }

    @Test
    void aSubjectWithManyHangingKeysTakesOnlyItsShareOfTheRunners() {
        InProcessReplica replica = steward.start("a", "steward.work.runners=6", "steward.work.runners-per-subject=4");
        List<WorkKey> hangingKeys = IntStream.range(0, 50)
                .mapToObj(n -> StubServiceMessages.sibling(key, "app" + n))
                .toList();
        hangingKeys.forEach(hanging -> script.onRun(hanging, gate::hold));
        replica.wake(hangingKeys.get(0), hangingKeys.get(1), hangingKeys.get(2));
        gate.awaitWaiting(3);
        replica.wake(hangingKeys.subList(3, 50).toArray(WorkKey[]::new));
        WorkKey otherSubject = StubServiceMessages.newKey();
        WorkKey subject = StubServiceMessages.sibling(key, "");

        replica.wake(otherSubject);
        replica.wake(subject);

        script.awaitCall(otherSubject, 1);
        script.awaitCall(subject, 1);
        assertThat(gate.waiting()).isEqualTo(4);
        gate.open();
        hangingKeys.forEach(waiting -> script.awaitCall(waiting, 1));
    }

    @Test
    void aLongLineOfQuickKeysOfOneSubjectDoesNotKeepAnotherWaiting() {
        InProcessReplica replica = steward.start("a");
        replica.wake(IntStream.range(0, 5000)
                .mapToObj(n -> StubServiceMessages.sibling(key, "app" + n))
                .toArray(WorkKey[]::new));
        WorkKey otherSubject = StubServiceMessages.newKey();
        var queueLength = new AtomicLong();
        script.onRun(otherSubject, call -> {
            queueLength.set(steward.database()
                    .sql("SELECT count(*) FROM work")
                    .query(Long.class)
                    .single());
            return call.usual();
        });

        replica.wake(otherSubject);
        steward.awaitSettled(otherSubject);

        assertThat(queueLength).hasValueGreaterThan(4000);
    }

    @Test
    void allRunnersCanCommitAtOnceThroughTheDefaultPoolWithoutLosingALease() {
        steward.start("a", "steward.lease=10s", "spring.datasource.hikari.connection-timeout=5000");
        List<WorkKey> keys =
                Stream.generate(StubServiceMessages::newKey).limit(500).toList();
        keys.forEach(each -> script.onRun(each, gate::hold));

        steward.kafka()
                .sendTogether(keys.stream()
                        .map(each -> StubServiceMessages.scaled(each, 1, 3))
                        .toList());
        gate.awaitWaiting(128);
        TestWaits.throughout(Duration.ofMillis(200)).until(() -> gate.waiting() == 128);
        gate.open();

        TestWaits.eventually()
                .until(() -> steward.kafka().records(Topic.APPLICATION_REPORTS).size() == keys.size());
        assertThat(keys).allSatisfy(each -> assertThat(script.calls(each)).hasSize(1));
    }
}
