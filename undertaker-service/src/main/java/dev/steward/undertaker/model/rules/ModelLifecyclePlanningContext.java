package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs that all of the rules share. Its time has the precision of a report, which is milliseconds. */
record ModelLifecyclePlanningContext(
        LatestModelEvents events,
        ModelLifecycleState state,
        List<HostedModel> hosted,
        UndertakerSettings settings,
        Instant now) {
    /** However close the deadline is, the cluster gets this long to answer, so that leftovers are read and not guessed. */
    private static final Duration SHORTEST_TIME_LIMIT = Duration.ofSeconds(2);

    ModelLifecyclePlanningContext {
        events = events.withDefinitionFor(state.namespace());
        now = now.truncatedTo(ChronoUnit.MILLIS);
    }

    static ModelLifecyclePlanningContext of(DesiredModelLifecycle desired, ModelLifecycleState state, Instant now) {
        return new ModelLifecyclePlanningContext(desired.events(), state, desired.hosted(), desired.settings(), now);
    }

    ModelLifecyclePlanningContext with(ModelLifecycleState next) {
        return new ModelLifecyclePlanningContext(events, next, hosted, settings, now);
    }

    boolean provisionerDeployed() {
        return settings.provisionerDeployed();
    }

    /** Returns whether a destroy stands: it has been requested and not withdrawn, or it has been accepted. */
    boolean isDying() {
        return events.requestedDestroy() != null || (events.dying() != null && state.hasReached(Stage.ACCEPTING));
    }

    /** Returns whether the model is retired, and its time has not come. */
    boolean isRetired() {
        Instant until = state.retiredUntil();
        return until != null && now.isBefore(until);
    }

    /** Returns what stands in for every read of a model whose cluster is not known. */
    KubernetesCallFailure unknownCluster() {
        return new KubernetesCallFailure(
                Reason.CLUSTER_UNKNOWN,
                "The operator has configured no cluster named "
                        + requireNonNull(events.created()).clusterOrDefault());
    }

    /** Returns the request to destroy the model, which must have arrived. */
    ModelDying dying() {
        return requireNonNull(events.dying());
    }

    /** Returns how long Kubernetes may take from now on, or null unless force has a deadline to meet. */
    @Nullable
    Duration timeLimit() {
        ForcedDestroyDeadline force = state.force();
        if (force == null || state.stage() == Stage.REMOVED) {
            return null;
        }
        Duration left = Duration.between(now, force.deadline());
        return left.compareTo(SHORTEST_TIME_LIMIT) > 0 ? left : SHORTEST_TIME_LIMIT;
    }

    ModelLifecyclePlan.Report waitUntilWoken(ModelCondition condition) {
        return ModelLifecyclePlan.Report.of(state, condition, Recheck.WHEN_WOKEN);
    }
}
