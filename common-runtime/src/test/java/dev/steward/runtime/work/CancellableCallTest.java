package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.steward.runtime.rig.Gate;
import dev.steward.runtime.rig.Installation;
import dev.steward.runtime.rig.Pair;
import dev.steward.runtime.rig.Replica;
import dev.steward.runtime.scaler.Messages;
import dev.steward.runtime.scaler.Patience;
import dev.steward.runtime.scaler.Script;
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
    static final Pair PAIR = new Pair();

    private final Installation steward = PAIR.installation();
    private final Script script = steward.script();
    private final WorkKey key = Messages.newKey();
    private final Gate gate = new Gate();

    @AfterEach
    void releaseRuns() {
        gate.open();
    }

    @Test
    void aCallPastItsTimeLimitIsInterruptedAndMayNotWriteButTheRunGoesOn() {
        var refusedWrite = new CompletableFuture<RuntimeException>();
        var interruptedAfterwards = new CompletableFuture<Boolean>();
        script.onFirstRun(key, run -> {
            ReconcileContext context = run.lease();
            assertThatThrownBy(() -> context.call(
                            () -> {
                                assertThatThrownBy(gate::pass).isInstanceOf(InterruptedException.class);
                                refusedWrite.complete(catchRuntimeException(context::requireLease));
                                Thread.currentThread().interrupt();
                                throw new IllegalStateException("A library reports the interruption in its own way");
                            },
                            Duration.ofMillis(50),
                            () -> false))
                    .isInstanceOf(TimeoutException.class);
            context.requireLease();
            interruptedAfterwards.complete(Thread.currentThread().isInterrupted());
            return run.usual();
        });

        steward.wire().scale(key, 1, 3);

        steward.wire().awaitScale(key, 3);
        assertThat(script.calls(key)).hasSize(1);
        assertThat(refusedWrite.getNow(null)).isInstanceOf(RunCancelledException.class);
        assertThat(interruptedAfterwards).isCompletedWithValue(false);
    }

    @Test
    void aWakeFromAnotherReplicaCancelsARunOnlyIfItsCallSaysThatItIsSuperseded() {
        var asked = new AtomicInteger();
        var isSuperseded = new AtomicBoolean();
        var ended = new CompletableFuture<Throwable>();
        script.onFirstRun(key, run -> {
            ended.complete(catchThrowable(() -> run.lease().call(() -> gate.hold(run), null, () -> {
                boolean answer = isSuperseded.get();
                asked.incrementAndGet();
                return answer;
            })));
            return Outcome.done().publishing(List.of(Messages.status(key, 1, 9)));
        });
        steward.wire().scale(key, 1, 3);
        gate.awaitWaiting(1);
        Replica other = steward.replicaBesides(script.awaitCall(key, 1));

        other.wake(key);
        Patience.briefly().until(() -> asked.get() == 1);
        Patience.throughout(Duration.ofMillis(500)).until(() -> asked.get() == 1 && gate.waiting() == 1);

        isSuperseded.set(true);
        other.wake(key);

        assertThat(steward.wire().awaitScale(key, 3))
                .as("the cancelled run's report is discarded")
                .hasSize(1);
        assertThat(ended.getNow(null)).isInstanceOf(RunCancelledException.class);
    }
}
