package dev.steward.simulation;

import dev.steward.events.StateMessage;
import dev.steward.events.Topic;
import dev.steward.events.codec.Json;
import dev.steward.events.input.Event;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Wraps a real reconciler and adds one defect, which the simulation must notice. */
record BrokenReconciler(Reconciler real, Defect defect) implements Reconciler {
    enum Defect {
        WRITES_WITHOUT_ITS_LEASE("No write is sent without the lease"),
        OBEYS_A_LOCK_BEFORE_EARLIER_RUNS_END("Nothing is written under a lock"),
        NEVER_RUNS_AGAIN_AFTER_A_FAILURE(""),
        REPORTS_A_LEAVING_APPLICATION_REMOVED("An application is reported removed only when it is so"),
        REPORTS_A_REMAINING_NAMESPACE_REMOVED("Removed is reported only when it is so"),
        REPORTS_A_MISSING_FOREIGN_WORKLOAD_ACTIVE("Active is reported only when it is so"),
        TAKES_A_HOSTING_SYSTEM_MODEL_DOWN("A system model waits for its hosted models"),
        REPORTS_AVAILABLE_WITHOUT_GUARD_RAILS(
                "Available is reported only once the guard rails are in force", EventHistoryGenerator.lifeOfATenant()),
        REPORTS_PAUSED_BEFORE_IT_IS_OBEYED(
                "Nothing is written while a model is paused", EventHistoryGenerator.lifeOfATenant()),
        REPORTS_SUSPENDED_OVER_RUNNING_PODS(
                "Suspended is reported only once no pod runs", EventHistoryGenerator.lifeOfATenant()),
        TAKES_A_RETIRED_MODEL_DOWN("No destroy is accepted before its time", EventHistoryGenerator.lifeOfATenant());

        /** The rule that it breaks, or the empty text if any rule may notice it. */
        final String rule;

        @SuppressWarnings("ImmutableEnumChecker")
        final List<Event> history;

        Defect(String rule) {
            this(rule, EventHistoryGenerator.lifeOfAHostedModel());
        }

        Defect(String rule, List<Event> history) {
            this.rule = rule;
            this.history = history;
        }
    }

    @Override
    public Set<Topic> publishes() {
        return real.publishes();
    }

    @Override
    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        ReconcileOutcome outcome = real.reconcile(new Context(context, defect));
        boolean isHosting = outcome.statements().stream()
                .anyMatch(statement -> statement instanceof ModelStatus report
                        && Reason.HOSTED_MODELS_REMAIN.matches(report.reason()));
        return new ReconcileOutcome(
                outcome.store(),
                outcome.statements().stream()
                        .map(statement -> falsified(statement, isHosting))
                        .toList(),
                outcome.wakes(),
                defect == Defect.NEVER_RUNS_AGAIN_AFTER_A_FAILURE && outcome.next() instanceof ReconcileOutcome.Failed
                        ? new ReconcileOutcome.Done()
                        : outcome.next());
    }

    private StateMessage falsified(StateMessage statement, boolean isHosting) {
        return switch (statement) {
            case ApplicationStatus report
            when defect == Defect.REPORTS_A_LEAVING_APPLICATION_REMOVED
                    && report.status() == ApplicationStatus.Status.TERMINATING -> withStatus(report, "removed");
            case ApplicationStatus report
            when defect == Defect.REPORTS_A_MISSING_FOREIGN_WORKLOAD_ACTIVE
                    && Reason.NO_WORKLOAD.matches(report.reason()) -> withStatus(report, "active");
            case ModelStatus report
            when defect == Defect.REPORTS_A_REMAINING_NAMESPACE_REMOVED
                    && Reason.NAMESPACE_REMAINS.matches(report.reason()) -> withStatus(report, "removed");
            case ModelStatus report
            when defect == Defect.REPORTS_AVAILABLE_WITHOUT_GUARD_RAILS
                    && Reason.GUARD_RAILS_PENDING.matches(report.reason()) -> withStatus(report, "available");
            case ModelStatus report
            when defect == Defect.REPORTS_PAUSED_BEFORE_IT_IS_OBEYED && Reason.PAUSING.matches(report.reason()) ->
                withStatus(report, "paused");
            case ModelStatus report
            when defect == Defect.REPORTS_SUSPENDED_OVER_RUNNING_PODS && Reason.SUSPENDING.matches(report.reason()) ->
                withStatus(report, "suspended");
            case ModelDestroyState life
            when (defect == Defect.TAKES_A_HOSTING_SYSTEM_MODEL_DOWN && isHosting)
                    || (defect == Defect.TAKES_A_RETIRED_MODEL_DOWN && life.retiredVersion() != null) ->
                new ModelDestroyState(0, life.modelUuid(), true, life.storage(), life.obeyedEpoch(), false, null);
            default -> statement;
        };
    }

    private static StateMessage withStatus(StateMessage report, String status) {
        return Json.read(
                Json.write(report).replaceFirst("\"status\":\"\\w+\"", "\"status\":\"" + status + "\""),
                report.getClass());
    }

    private record Context(ReconcileContext real, Defect defect) implements ReconcileContext {
        @Override
        public WorkKey key() {
            return real.key();
        }

        @Override
        public void checkBeforeWrite() {
            if (defect != Defect.WRITES_WITHOUT_ITS_LEASE) {
                real.checkBeforeWrite();
            }
        }

        @Override
        public <T> T call(CancellableCall<T> call, Duration timeLimit, BooleanSupplier isSuperseded)
                throws InterruptedException, TimeoutException {
            return real.call(call, timeLimit, isSuperseded);
        }

        @Override
        public void awaitEarlierRuns() throws InterruptedException {
            if (defect != Defect.OBEYS_A_LOCK_BEFORE_EARLIER_RUNS_END) {
                real.awaitEarlierRuns();
            }
        }
    }
}
