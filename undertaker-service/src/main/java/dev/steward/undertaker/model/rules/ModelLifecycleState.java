package dev.steward.undertaker.model.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.Blocker;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the undertaker stores about its own work on a model, in the {@code progress} column.
 *
 * @param accepted the request to destroy whose parameters are in effect
 * @param force set if that request has both {@code force} and a timeout
 * @param obeyedEpoch the epoch of the migration lock that has been acknowledged, or 0
 * @param claims the UIDs of all claims that the model was seen to have. Its volumes are recognised by these, because a
 *     later model may have the same name, claims of the same names, and even one of these volumes.
 * @param remaining null until Kubernetes has answered during the destroy
 * @param reportedBlockers the blockers of the last report. They are kept only so that each keeps its {@code since}, and so
 *     that a run without a read can report them again.
 * @param namespaceSeen whether the model was ever found available
 * @param namespace the name under which it was last found available
 * @param retry set while runs write or fail
 * @param drain how the removal of the applications is going. For a row that lacks it, it is derived from the blockers.
 * @param pending set from the request of a destroy until it is accepted or withdrawn
 * @param retiredVersion the version of the {@code dying} event that retires the model. The acceptance fixes it.
 * @param acceptanceSeen when the undertaker read its acceptance back
 * @param lateRestoreSeen when a restore that came too late was first seen
 * @param podsStopped whether the provisioner was told to stop the pods, and has not been free to start them since
 */
public record ModelLifecycleState(
        Stage stage,
        @Nullable ModelDying accepted,
        @JsonProperty("countdown") @Nullable ForcedDestroyDeadline force,
        long obeyedEpoch,
        List<String> claims,
        @JsonProperty("remains") @Nullable UndeletedModelResources remaining,
        @JsonProperty("blockers") List<Blocker> reportedBlockers,
        @JsonProperty("housed") boolean namespaceSeen,
        @JsonProperty("home") @Nullable ModelName namespace,
        @JsonProperty("attempt") @Nullable ReconcileRetryState retry,
        ApplicationRemovalProgress drain,
        @Nullable PendingDestroy pending,
        @Nullable Long retiredVersion,
        @Nullable Instant acceptanceSeen,
        @Nullable Instant lateRestoreSeen,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean podsStopped) {
    public static final ModelLifecycleState INITIAL = new ModelLifecycleState(
            Stage.ALIVE,
            null,
            null,
            0,
            List.of(),
            null,
            List.of(),
            false,
            null,
            null,
            ApplicationRemovalProgress.NONE,
            null,
            null,
            null,
            null,
            false);

    /** A model's stage only ever moves down this list. */
    public enum Stage {
        /** No destroy has been accepted. */
        ALIVE,
        /** The acceptance is on its way to Kafka. Nothing is written or reported until it has been read back. */
        ACCEPTING,
        /** A system model waits for the models that it hosts, and its applications stay up. */
        HOSTING,
        /** The provisioner takes the applications down, and then the undertaker deletes the rest. */
        DESTROYING,
        /** The destroy of a system model has ended. Its namespace and volumes stay. */
        DEAD,
        /** The destroy of an ordinary model has ended. What force skipped is still swept. */
        REMOVED
    }

    public ModelLifecycleState {
        drain = ApplicationRemovalProgress.ofStored(drain, reportedBlockers);
    }

    /** Returns the names of the model's volumes, as they were last observed. */
    public Set<String> volumes() {
        return remaining == null ? Set.of() : remaining.volumes();
    }

    /** Returns whether this state accepts the destroy of a model that was retired or blocked, and so could be restored. */
    public boolean acceptsRestorableDestroy(ModelLifecycleState earlier) {
        return (retiredVersion != null || earlier.pending != null)
                && stage == Stage.ACCEPTING
                && earlier.stage == Stage.ALIVE;
    }

    /** Returns when a retired model's destroy may be accepted. Returns null for any other model, and once it has been. */
    @Nullable
    Instant retiredUntil() {
        return pending == null ? null : pending.retiredUntil();
    }

    boolean hasReached(Stage other) {
        return stage.compareTo(other) >= 0;
    }

    /** Returns the reported blockers that are objects in Kubernetes. They stand until a read shows otherwise. */
    List<ModelDestroyBlocker> reportedBlockersInCluster() {
        Set<Resource> going = remaining == null ? Set.of() : Set.copyOf(remaining.going());
        return reportedBlockers.stream()
                .map(blocker -> new ModelDestroyBlocker(blocker.kind(), blocker.name(), blocker.reason()))
                .filter(blocker -> going.contains(blocker.resource()))
                .toList();
    }

    ModelLifecycleState advanceTo(Stage next) {
        return hasReached(next) ? this : edit(state -> state.stage = next);
    }

    ModelLifecycleState withPending(@Nullable PendingDestroy destroy, @Nullable Long retiredBy) {
        return edit(state -> {
            state.pending = destroy;
            state.retiredVersion = retiredBy;
        });
    }

    /** Forgets a destroy that has been withdrawn, with what was observed for it. */
    ModelLifecycleState withoutDestroy() {
        return withPending(null, null).edit(state -> {
            state.claims = List.of();
            state.remaining = null;
        });
    }

    ModelLifecycleState withAccepted(@Nullable ModelDying dying, @Nullable ForcedDestroyDeadline deadline) {
        return edit(state -> {
            state.accepted = dying;
            state.force = deadline;
            state.pending = null;
        });
    }

    ModelLifecycleState withAcceptanceSeen(Instant now) {
        return acceptanceSeen == null ? edit(state -> state.acceptanceSeen = now) : this;
    }

    ModelLifecycleState withLateRestore(@Nullable Instant seen) {
        return edit(state -> state.lateRestoreSeen = seen);
    }

    ModelLifecycleState withPodsStopped(boolean stopped) {
        return edit(state -> state.podsStopped = stopped);
    }

    /** Acknowledges a lock or its end, which pauses or resumes the deadline. */
    ModelLifecycleState withObeyedEpoch(long epoch, Instant now) {
        return edit(state -> {
            state.obeyedEpoch = epoch;
            state.force = force == null ? null : epoch == 0 ? force.resume(now) : force.pause(now);
        });
    }

    ModelLifecycleState withNamespace(ModelName name) {
        return edit(state -> {
            state.namespaceSeen = true;
            state.namespace = name;
        });
    }

    /** Adds the observed claims to the known ones, and replaces the remaining objects. */
    ModelLifecycleState withObserved(ObservedModel observed) {
        List<String> known = Stream.of(
                        claims.stream(),
                        observed.claims().stream().map(ObservedModel.Claim::uid),
                        observed.volumes().stream().map(ObservedModel.Volume::claimUid))
                .flatMap(uids -> uids)
                .distinct()
                .sorted()
                .toList();
        return edit(state -> {
            state.claims = known;
            state.remaining = UndeletedModelResources.of(observed);
        });
    }

    ModelLifecycleState withRetry(@Nullable ReconcileRetryState next) {
        return edit(state -> state.retry = next);
    }

    ModelLifecycleState withDrain(ApplicationRemovalProgress next) {
        return edit(state -> state.drain = next);
    }

    public ModelLifecycleState withReportedBlockers(List<Blocker> blockers) {
        return edit(state -> state.reportedBlockers = blockers);
    }

    private ModelLifecycleState edit(Consumer<ModelLifecycleStateBuilder> change) {
        var builder = new ModelLifecycleStateBuilder(this);
        change.accept(builder);
        return builder.build();
    }
}
