package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.Reason;
import dev.steward.kubernetes.Sha256;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the runs in a row that have got no further. They back off, and their failure is reported only once it has lasted.
 *
 * @param since when the first of them began
 * @param writes a digest of the last writes that Kubernetes accepted
 */
public record ReconcileRetryState(Instant since, @Nullable String writes) {
    /** A failure that passes within this time is not reported. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /**
     * Returns the plan that a run has carried out, with its retry state brought up to date. Writes that Kubernetes accepted
     * and that are needed again count as a failure, as when a delete is answered with 404 or a webhook undoes a patch.
     */
    public static ModelLifecyclePlan.Terminal track(ModelLifecyclePlan.Terminal plan, Instant runStart) {
        ReconcileRetryState last = plan.state().retry();
        if (plan.failure() != null) {
            return plan.withState(
                    plan.state().withRetry(requireNonNullElse(last, new ReconcileRetryState(runStart, null))));
        }
        if (!(plan instanceof ModelLifecyclePlan.Write write)) {
            return plan.withState(plan.state().withRetry(null));
        }
        String writes = Sha256.of(write.actions().toString());
        return last != null && writes.equals(last.writes)
                ? write.failed(new KubernetesCallFailure(
                        Reason.CLUSTER_REFUSED,
                        "The request to " + write.actions().getFirst().describe() + " has had no effect"))
                : write.withState(write.state().withRetry(new ReconcileRetryState(runStart, writes)));
    }

    /** Returns whether the plan's only news is a failure that may yet pass, so that the last report can stand. */
    static boolean isBriefFailure(ModelLifecyclePlan.Terminal plan, ModelLifecyclePlanningContext before) {
        ReconcileRetryState retry = plan.state().retry();
        return plan.failure() != null
                && retry != null
                && before.now().isBefore(retry.since.plus(GRACE))
                && plan.state().stage() == before.state().stage();
    }
}
