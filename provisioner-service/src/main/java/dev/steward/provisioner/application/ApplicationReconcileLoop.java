package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.provisioner.application.observe.ApplicationObserver;
import dev.steward.provisioner.application.observe.CachingKubernetesObjectReader;
import dev.steward.provisioner.application.rules.ApplicationPlan;
import dev.steward.provisioner.application.rules.ApplicationPlanner;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.ApplicationReportBuilder;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.InformerCacheBypassRules;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.model.rules.LivingModels;
import dev.steward.runtime.work.ReconcileOutcome;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Reconciles one application in one run. It repeats observe, plan and write until the plan is to store the progress or to
 * report. Each write is in the cache at once, so the next step sees it without a call.
 */
final class ApplicationReconcileLoop {
    /** After so many steps the run backs off, so that a fight with another writer cannot keep a runner busy. */
    private static final int MOST_STEPS = 8;

    private static final Duration SHORT_FAILURE = Duration.ofSeconds(5);

    /** @param report the report to publish, or null if the run has none */
    record Result(
            ReconcileOutcome next,
            ApplicationState state,
            @Nullable ApplicationStatus report) {}

    /** A write to one version of an object. The version is empty for a create. */
    private record WriteAttempt(ObjectRef object, String version) {
        static WriteAttempt on(ObservedObject object) {
            KubernetesObject live = object.live();
            return new WriteAttempt(object.ref(), live == null ? "" : live.resourceVersion());
        }
    }

    private final DesiredApplication desired;
    private final ApplicationState stored;
    private final ApplicationObserver observer;
    private final CachingKubernetesObjectReader reader;
    private final LivingModels living;
    private final ClusterWriter writer;
    private final Clock clock;
    private final RandomGenerator random;
    private final Instant started;
    private final Set<WriteAttempt> conflicts = new HashSet<>();
    private final Set<KubernetesDryRunValidator.PassedWrite> passedDryRun = new HashSet<>();
    private ApplicationState state;
    private @Nullable Condition refusal;
    private boolean isStillFailing;
    private boolean hasWritten;
    private boolean hasReadFromServer;

    ApplicationReconcileLoop(
            DesiredApplication desired,
            ApplicationState state,
            ApplicationObserver observer,
            CachingKubernetesObjectReader reader,
            LivingModels living,
            ClusterWriter writer,
            Clock clock,
            RandomGenerator random) {
        this.desired = desired;
        this.stored = state;
        this.state = state;
        this.observer = observer;
        this.reader = reader;
        this.living = living;
        this.writer = writer;
        this.clock = clock;
        this.random = random;
        this.started = clock.instant();
    }

    Result run() throws InterruptedException {
        try {
            for (int step = 0; step < MOST_STEPS; step++) {
                Optional<Result> result = step();
                if (result.isPresent()) {
                    return result.get();
                }
            }
            Condition fight =
                    Condition.blocked(Reason.CONTESTED, "Someone keeps changing its objects while Steward writes them");
            return failed(
                    ReconcileOutcome.failed(fight.message()),
                    fight,
                    stored.failingSince() != null && hasFailureLasted());
        } catch (ClusterException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            // Conflicts and outages often end by themselves, so they are reported only once they have lasted.
            boolean mayPass = e.kind() == ClusterException.Kind.STALE || e.kind() == ClusterException.Kind.UNREACHABLE;
            return failed(
                    ReconcileOutcome.failed(e.getMessage(), e.retryAfter()),
                    Condition.error(e.kind().reason(), e.getMessage()),
                    !mayPass || hasFailureLasted());
        }
    }

    boolean hasReadFromServer() {
        return hasReadFromServer;
    }

    /** Returns nothing if another step is to follow. */
    private Optional<Result> step() throws InterruptedException {
        ObservedApplication found = observe();
        ObservedApplication observed = refusal == null ? found : found.withObstacle(refusal);
        ApplicationPlan plan = ApplicationPlanner.plan(desired, state, observed, clock.instant());
        if (!reader.isFresh() && InformerCacheBypassRules.areNeededFor(plan, desired, state, observed)) {
            reader.setFresh(true);
            hasReadFromServer = true;
            return step();
        }
        return switch (plan) {
            case ApplicationPlan.Store(ApplicationProgress next) -> {
                state = state.with(next);
                yield Optional.of(ApplicationPlanner.conditionAfter(state, desired, observed, clock.instant())
                        .map(condition -> report(observed, condition))
                        .orElseGet(() -> result(ReconcileOutcome.again(Duration.ZERO), null)));
            }
            case ApplicationPlan.Report(Condition condition) -> Optional.of(report(observed, condition));
            case ApplicationPlan.Write write -> {
                hasWritten = true;
                reader.setFresh(false);
                var executor = new ApplicationWriteExecutor(writer, reader, observed);
                Optional<KubernetesWriteFailure> failure = executor.execute(write, passedDryRun);
                state = state.after(executor.made(), desired, observed, clock.instant());
                failure.ifPresent(failed -> handle(failed, write, observed));
                yield Optional.empty();
            }
        };
    }

    /** Observes the application. If a kind cannot be read, this still revokes trust and repoints the agent before it fails. */
    private ObservedApplication observe() throws InterruptedException {
        try {
            return observer.observe(desired, state.progress(), reader, living);
        } catch (ClusterException e) {
            ObservedApplication credentials = observer.observeCredentials(desired);
            if (ApplicationPlanner.mandatoryWrite(desired, credentials).orElse(null)
                    instanceof ApplicationPlan.Write write) {
                new ApplicationWriteExecutor(writer, reader, credentials).execute(write, passedDryRun);
            }
            throw e;
        }
    }

    private void handle(KubernetesWriteFailure failure, ApplicationPlan.Write plan, ObservedApplication observed) {
        switch (failure) {
            case KubernetesWriteFailure.PodsRefused(Condition condition) -> refusal = condition;
            case KubernetesWriteFailure.Call call -> handle(call, plan, observed);
        }
    }

    /**
     * Decides how the run goes on after a failed call. After a conflict, the next step reads the object from the server. A refusal
     * becomes an obstacle, so that the next step can still scale. A repeated conflict on the same version counts as a refusal once it
     * has lasted, and so does a server error, such as that of a webhook that is down. Any other failure ends the run.
     */
    private void handle(KubernetesWriteFailure.Call failure, ApplicationPlan.Write plan, ObservedApplication observed) {
        ClusterException.Kind kind = failure.cause().kind();
        Optional<ObservedObject> object = observed.object(failure.object());
        boolean isStale = kind == ClusterException.Kind.STALE;
        boolean isServerError = kind == ClusterException.Kind.UNREACHABLE
                && !failure.cause().isThrottled()
                && !observed.ownUids().isEmpty();
        if (isStale
                && object.filter(tried -> conflicts.add(WriteAttempt.on(tried))).isPresent()) {
            reader.distrust(failure.object());
        } else if ((kind == ClusterException.Kind.REFUSED || ((isStale || isServerError) && hasFailureLasted()))
                && refusal == null
                && plan.changes(failure.object())) {
            refusal = failure.asRefusal();
            isStillFailing = kind != ClusterException.Kind.REFUSED;
        } else {
            throw failure.cause();
        }
    }

    private Result report(ObservedApplication observed, Condition condition) {
        state = state.reporting(condition, desired, observed, clock.instant());
        ApplicationStatus report = requireNonNull(state.report());
        Condition timed =
                reader.sawUnwatched() && condition.status() != Status.REMOVED ? condition.polled() : condition;
        if (desired.allowsRecording()) {
            var recorder = new KubernetesEventRecorder(writer, clock.instant(), random);
            timed = timed.recheckWithin(recorder.record(observed, stored.report(), report));
        }
        Duration recheck = timed.recheck();
        ReconcileOutcome next = recheck != null
                ? ReconcileOutcome.again(recheck)
                : refusal != null ? ReconcileOutcome.failed(refusal.describe()) : ReconcileOutcome.done();
        return result(next, report);
    }

    private Result failed(ReconcileOutcome outcome, Condition condition, boolean isReported) {
        ApplicationStatus report =
                isReported ? ApplicationReportBuilder.unobserved(desired, state.report(), condition) : null;
        ApplicationState next = (report == null ? state : state.with(report)).failingSince(failingSince());
        return new Result(outcome, next.withVersions(reader.versions()), report);
    }

    /** Returns the result. Newer resource versions alone cause no write to the database, unless this run has made them. */
    private Result result(ReconcileOutcome outcome, @Nullable ApplicationStatus report) {
        ApplicationState next = isStillFailing ? state.failingSince(failingSince()) : state.failingSince(null);
        return new Result(
                outcome, hasWritten || !next.equals(stored) ? next.withVersions(reader.versions()) : stored, report);
    }

    private boolean hasFailureLasted() {
        return !clock.instant().isBefore(failingSince().plus(SHORT_FAILURE));
    }

    private Instant failingSince() {
        return requireNonNullElse(stored.failingSince(), started);
    }
}
