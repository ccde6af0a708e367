package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceEventFactory;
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
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    private final StubReconcilerScript script = steward.script();
    private final WorkKey key = StubServiceEventFactory.newKey();
    private final ThreadBlockingGate gate = new ThreadBlockingGate();

    @Test
    void aRunPastItsLimitIsInterruptedAndCountsAsFailed() {
        InProcessServiceReplica replica =
                steward.start("a", "steward.work.run-limit=500ms", "steward.backoff.first=500ms");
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
        InProcessServiceReplica replica = steward.start("a");
        var computing = new AtomicLong();
        var finish = new AtomicBoolean();
        int moreThanTheCores = Math.min(Runtime.getRuntime().availableProcessors() + 1, 127);
        try {
            for (int i = 0; i < moreThanTheCores; i++) {
                WorkKey busy = StubServiceEventFactory.newKey();
                script.onRun(busy, call -> {
                    computing.incrementAndGet();
                    while (!finish.get()) {
                        Thread.onSpinWait();
                    }
                    return call.usual();
                });
                replica.wake(busy);
            }
            AwaitilityDefaults.eventually().until(() -> computing.get() >= moreThanTheCores);

            steward.kafka().scale(key, 1, 3);

            assertThat(steward.kafka().awaitScale(key, 3)).hasSize(1);
        } finally {
            finish.set(true);
        }
    }

    @Test
    void aSubjectWithManyHangingKeysTakesOnlyItsShareOfTheRunners() {
        InProcessServiceReplica replica =
                steward.start("a", "steward.work.runners=6", "steward.work.runners-per-subject=4");
        List<WorkKey> hangingKeys = IntStream.range(0, 50)
                .mapToObj(n -> StubServiceEventFactory.sibling(key, "app" + n))
                .toList();
        hangingKeys.forEach(hanging -> script.onRun(hanging, gate::hold));
        replica.wake(hangingKeys.get(0), hangingKeys.get(1), hangingKeys.get(2));
        gate.awaitWaiting(3);
        replica.wake(hangingKeys.subList(3, 50).toArray(WorkKey[]::new));
        WorkKey otherSubject = StubServiceEventFactory.newKey();
        WorkKey subject = StubServiceEventFactory.sibling(key, "");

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
        InProcessServiceReplica replica = steward.start("a");
        replica.wake(IntStream.range(0, 5000)
                .mapToObj(n -> StubServiceEventFactory.sibling(key, "app" + n))
                .toArray(WorkKey[]::new));
        WorkKey otherSubject = StubServiceEventFactory.newKey();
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
                Stream.generate(StubServiceEventFactory::newKey).limit(500).toList();
        keys.forEach(each -> script.onRun(each, gate::hold));

        steward.kafka()
                .sendTogether(keys.stream()
                        .map(each -> StubServiceEventFactory.scaled(each, 1, 3))
                        .toList());
        gate.awaitWaiting(128);
        AwaitilityDefaults.throughout(Duration.ofMillis(200)).until(() -> gate.waiting() == 128);
        gate.open();

        AwaitilityDefaults.eventually()
                .until(() -> steward.kafka().records(Topic.APPLICATION_REPORTS).size() == keys.size());
        assertThat(keys).allSatisfy(each -> assertThat(script.calls(each)).hasSize(1));
    }
}
