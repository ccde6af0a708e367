package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CancellableCallTest {
    @RegisterExtension
    static final TwoReplicasExtension PAIR = new TwoReplicasExtension();

    private final IsolatedServiceTestEnvironment steward = PAIR.installation();
    private final StubReconcilerScript script = steward.script();
    private final WorkKey key = StubServiceEventFactory.newKey();
    private final ThreadBlockingGate gate = new ThreadBlockingGate();

    @AfterEach
    void releaseRuns() {
        gate.open();
    }

    @Test
    void aCallPastItsTimeLimitIsInterruptedAndMayNotWriteButTheRunGoesOn() {
        var refusedWrite = new CompletableFuture<RuntimeException>();
        var interruptedAfterwards = new CompletableFuture<Boolean>();
        script.onFirstRun(key, run -> {
            ReconcileContext context = run.context();
            assertThatThrownBy(() -> context.call(
                            () -> {
                                assertThatThrownBy(gate::pass).isInstanceOf(InterruptedException.class);
                                refusedWrite.complete(catchRuntimeException(context::checkBeforeWrite));
                                Thread.currentThread().interrupt();
                                throw new IllegalStateException("A library reports the interruption in its own way");
                            },
                            Duration.ofMillis(50),
                            () -> false))
                    .isInstanceOf(TimeoutException.class);
            context.checkBeforeWrite();
            interruptedAfterwards.complete(Thread.currentThread().isInterrupted());
            return run.usual();
        });

        steward.kafka().scale(key, 1, 3);

        steward.kafka().awaitScale(key, 3);
        assertThat(script.calls(key)).hasSize(1);
        assertThat(refusedWrite.getNow(null)).isInstanceOf(ReconcileCancelledException.class);
        assertThat(interruptedAfterwards).isCompletedWithValue(false);
    }

    @Test
    void aCallIsNotGivenUpInItsFirstHalfSecondEvenIfTheRunWasWokenBefore() {
        var lasted = new CompletableFuture<Duration>();
        var endless = new ThreadBlockingGate();
        script.onFirstRun(key, run -> {
            gate.pass();
            long began = System.nanoTime();
            assertThatThrownBy(() -> run.context().call(() -> endless.hold(run), null, () -> true))
                    .isInstanceOf(ReconcileCancelledException.class);
            lasted.complete(Duration.ofNanos(System.nanoTime() - began));
            return run.usual();
        });
        steward.kafka().scale(key, 1, 3);
        gate.awaitWaiting(1);

        steward.replicaBesides(script.awaitCall(key, 1)).wake(key);
        gate.open();

        steward.kafka().awaitScale(key, 3);
        assertThat(lasted.getNow(Duration.ZERO)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
    }

    @Test
    void aWakeFromAnotherReplicaCancelsARunOnlyIfItsCallSaysThatItIsSuperseded() {
        var asked = new AtomicInteger();
        var isSuperseded = new AtomicBoolean();
        var ended = new CompletableFuture<Throwable>();
        script.onFirstRun(key, run -> {
            ended.complete(catchThrowable(() -> run.context().call(() -> gate.hold(run), null, () -> {
                boolean answer = isSuperseded.get();
                asked.incrementAndGet();
                return answer;
            })));
            return ReconcileOutcome.done().publishing(List.of(StubServiceEventFactory.status(key, 1, 9)));
        });
        steward.kafka().scale(key, 1, 3);
        gate.awaitWaiting(1);
        InProcessServiceReplica other = steward.replicaBesides(script.awaitCall(key, 1));

        other.wake(key);
        AwaitilityDefaults.eventually().until(() -> asked.get() == 1);
        AwaitilityDefaults.throughout(Duration.ofMillis(500)).until(() -> asked.get() == 1 && gate.waiting() == 1);

        isSuperseded.set(true);
        other.wake(key);

        assertThat(steward.kafka().awaitScale(key, 3))
                .as("the cancelled run's report is discarded")
                .hasSize(1);
        assertThat(ended.getNow(null)).isInstanceOf(ReconcileCancelledException.class);
    }
}
