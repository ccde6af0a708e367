package dev.steward.undertaker.model.rules;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.Blocker;
import dev.steward.events.value.ModelName;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mutable copy of a {@link ModelLifecycleState}, so that each of its transitions names only what it changes. */
final class ModelLifecycleStateBuilder {
    Stage stage;

    @Nullable
    ModelDying accepted;

    @Nullable
    ForcedDestroyDeadline force;

    long obeyedEpoch;
    List<String> claims;

    @Nullable
    UndeletedModelResources remaining;

    List<Blocker> reportedBlockers;
    boolean namespaceSeen;

    @Nullable
    ModelName namespace;

    @Nullable
    ReconcileRetryState retry;

    ApplicationRemovalProgress drain;

    @Nullable
    PendingDestroy pending;

    @Nullable
    Long retiredVersion;

    @Nullable
    Instant acceptanceSeen;

    @Nullable
    Instant lateRestoreSeen;

    boolean podsStopped;

    ModelLifecycleStateBuilder(ModelLifecycleState state) {
        stage = state.stage();
        accepted = state.accepted();
        force = state.force();
        obeyedEpoch = state.obeyedEpoch();
        claims = state.claims();
        remaining = state.remaining();
        reportedBlockers = state.reportedBlockers();
        namespaceSeen = state.namespaceSeen();
        namespace = state.namespace();
        retry = state.retry();
        drain = state.drain();
        pending = state.pending();
        retiredVersion = state.retiredVersion();
        acceptanceSeen = state.acceptanceSeen();
        lateRestoreSeen = state.lateRestoreSeen();
        podsStopped = state.podsStopped();
    }

    ModelLifecycleState build() {
        return new ModelLifecycleState(
                stage,
                accepted,
                force,
                obeyedEpoch,
                claims,
                remaining,
                reportedBlockers,
                namespaceSeen,
                namespace,
                retry,
                drain,
                pending,
                retiredVersion,
                acceptanceSeen,
                lateRestoreSeen,
                podsStopped);
    }
}
