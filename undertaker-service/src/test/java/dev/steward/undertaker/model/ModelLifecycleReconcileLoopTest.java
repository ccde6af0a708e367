package dev.steward.undertaker.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.steward.events.Message;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.work.ReconcileCancelledException;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.cluster.ClusterCallException;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.rules.ClusterObservation;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.DesiredModelLifecycle;
import dev.steward.undertaker.model.rules.KubernetesCallFailure;
import dev.steward.undertaker.model.rules.KubernetesObjectSummary;
import dev.steward.undertaker.model.rules.LatestModelEvents;
import dev.steward.undertaker.model.rules.ModelCleanupAction;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan;
import dev.steward.undertaker.model.rules.ModelLifecycleState;
import dev.steward.undertaker.model.rules.ObservedModel;
import dev.steward.undertaker.model.rules.UndertakerSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Checks how a run reacts to events and failures between and during its calls to Kubernetes. */
class ModelLifecycleReconcileLoopTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-01-01T00:00:00Z"), ZoneOffset.UTC);
    private static final ModelMigrationLock LOCK = new ModelMigrationLock(9, MODEL, 9, true, null);
    private static final ModelDying OTHER_PARAMETERS =
            new ModelDying(MODEL, 9, false, null, ModelStorage.RELEASE, null);
    private static final int CLUSTER_ROLES = 5;

    private final List<ModelCleanupAction> writes = new ArrayList<>();
    private LatestModelEvents events = LatestModelEvents.UNKNOWN
            .with(new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null))
            .with(new ModelDying(MODEL, 2, false, null, ModelStorage.DESTROY, null));
    private Runnable duringRead = () -> {};
    private Runnable duringWrite = () -> {};
    private Runnable whileIntakeCatchesUp = () -> {};
    private BooleanSupplier isCallSuperseded = () -> false;

    @Test
    void nothingIsWrittenAfterAnEventThatOverrulesTheRead() {
        duringRead = () -> store(OTHER_PARAMETERS);

        assertThatThrownBy(this::run).isInstanceOf(ReconcileCancelledException.class);
        assertThat(writes).isEmpty();
    }

    @Test
    void aLockGivesUpARead() {
        duringRead = () -> {
            assertThat(isCallSuperseded.getAsBoolean()).isFalse();
            store(LOCK);
            assertThat(isCallSuperseded.getAsBoolean()).isTrue();
        };

        assertThatThrownBy(this::run).isInstanceOf(ReconcileCancelledException.class);
    }

    @Test
    void aLockWaitsForTheWriteInFlightAndAllowsNoOther() {
        duringWrite = () -> {
            store(LOCK);
            assertThat(isCallSuperseded.getAsBoolean()).isFalse();
        };

        assertThatThrownBy(this::run).isInstanceOf(ReconcileCancelledException.class);
        assertThat(writes).hasSize(1);
    }

    @Test
    void newParametersGiveUpTheWriteInFlight() {
        duringWrite = () -> {
            store(OTHER_PARAMETERS);
            assertThat(isCallSuperseded.getAsBoolean()).isTrue();
        };

        assertThatThrownBy(this::run).isInstanceOf(ReconcileCancelledException.class);
        assertThat(writes).hasSize(1);
    }

    @Test
    void aRefusedWriteHoldsUpNoOther() throws Exception {
        duringWrite = () -> {
            if (writes.size() == 1) {
                throw new ClusterCallException(new KubernetesCallFailure(Reason.CLUSTER_REFUSED, "Forbidden"));
            }
        };

        assertThat(run().failure()).isNull();
        assertThat(writes).hasSize(CLUSTER_ROLES);
    }

    @Test
    void threeUnansweredWritesEndTheRunWithTheFirstFailure() throws Exception {
        duringWrite = () -> {
            throw new ClusterCallException(KubernetesCallFailure.NO_ANSWER);
        };

        assertThat(run().failure().message())
                .isEqualTo("The request to delete the ClusterRole role-0 has failed. Kubernetes does not answer");
        assertThat(writes).hasSize(3);
    }

    @Test
    void anUnreadRestoreOrLaterTimeCancelsTheAcceptanceOfARetiredModelsDestroy() throws Exception {
        LatestModelEvents due = events.with(retiredUntil(3, CLOCK.instant()));
        events = due;
        assertThat(run(ModelLifecycleState.INITIAL)).isInstanceOf(ModelLifecyclePlan.AwaitAcceptance.class);

        for (Message unread : List.of(
                new ModelRestored(MODEL, 3), retiredUntil(4, CLOCK.instant().plusSeconds(1)))) {
            events = due;
            whileIntakeCatchesUp = () -> store(unread);
            assertThatThrownBy(() -> run(ModelLifecycleState.INITIAL)).isInstanceOf(ReconcileCancelledException.class);
        }
    }

    @Test
    void aBlockedDestroyIsNotAcceptedOverARestoreThatIntakeHasYetToRead() throws Exception {
        store(new ModelMigrationLock(1, MODEL, 1, true, null));
        ModelLifecycleState blocked =
                run(run(ModelLifecycleState.INITIAL).state()).state();
        store(new ModelMigrationLock(2, MODEL, 1, false, null));
        ModelLifecycleState unlocked = run(blocked).state();
        whileIntakeCatchesUp = () -> store(new ModelRestored(MODEL, 9));

        assertThatThrownBy(() -> run(unlocked)).isInstanceOf(ReconcileCancelledException.class);
    }

    @Test
    void aDestroyThatWasNeverRetiredOrBlockedDoesNotWaitForIntake() throws Exception {
        whileIntakeCatchesUp = () -> fail("The run has waited for intake");

        assertThat(run().actions()).hasSize(CLUSTER_ROLES);
    }

    private static ModelDying retiredUntil(long version, Instant notBefore) {
        return new ModelDying(MODEL, version, false, null, ModelStorage.DESTROY, null, notBefore);
    }

    private void store(Message message) {
        events = events.with(message);
    }

    /** Accepts the destroy, and then makes the run that deletes the model's ClusterRoles. */
    private ModelLifecyclePlan.Terminal run() throws InterruptedException, TimeoutException {
        ModelLifecycleState accepting = run(ModelLifecycleState.INITIAL).state();
        store(new ModelDestroyState(1, MODEL, true, ModelStorage.DESTROY, 0, true, null));
        return run(run(accepting).state());
    }

    private ModelLifecyclePlan.Terminal run(ModelLifecycleState state) throws InterruptedException, TimeoutException {
        var desired = new DesiredModelLifecycle(MODEL, events, List.of(), new UndertakerSettings(false, Duration.ZERO));
        return new ModelLifecycleReconcileLoop(
                        desired,
                        state,
                        new FakeCluster(),
                        whileIntakeCatchesUp::run,
                        CLOCK,
                        new FakeContext(),
                        () -> events)
                .run();
    }

    private final class FakeCluster implements ModelCluster, ModelCluster.Snapshot {
        @Override
        public ClusterObservation.Cached cachedNamespace(ModelUuid model) {
            return ClusterObservation.Cached.INCONCLUSIVE;
        }

        @Override
        public Optional<Snapshot> read(ModelUuid model, ClusterReadRequest request) {
            duringRead.run();
            return Optional.of(this);
        }

        @Override
        public ObservedModel observed() {
            List<KubernetesObjectSummary> roles = IntStream.range(0, CLUSTER_ROLES)
                    .mapToObj(i -> new KubernetesObjectSummary("ClusterRole", "role-" + i, false, List.of()))
                    .toList();
            return new ObservedModel(
                    null,
                    List.of(),
                    "",
                    ObservedModel.ClaimQuota.MISSING,
                    List.of(),
                    List.of(),
                    List.of(),
                    roles,
                    List.of(),
                    false);
        }

        @Override
        public void write(ModelCleanupAction action, Runnable guard) {
            guard.run();
            writes.add(action);
            duringWrite.run();
        }
    }

    private final class FakeContext implements ReconcileContext {
        @Override
        public WorkKey key() {
            return WorkKey.of(MODEL);
        }

        @Override
        public void checkBeforeWrite() {}

        @Override
        public <T> T call(CancellableCall<T> call, Duration timeLimit, BooleanSupplier isSuperseded)
                throws InterruptedException {
            isCallSuperseded = isSuperseded;
            return call.call();
        }

        @Override
        public void awaitEarlierRuns() {}
    }
}
