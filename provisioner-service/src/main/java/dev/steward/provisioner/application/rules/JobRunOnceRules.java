package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.SafeText;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.JobKindHandler;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records which of an application's Jobs have run, so that each runs once. */
final class JobRunOnceRules {
    private static final int MESSAGE_LENGTH = 500;

    private JobRunOnceRules() {}

    /** Stores the Jobs' new outcomes. This comes before any write, because a write may remove a Job. */
    static Optional<ApplicationPlan> record(ApplicationProgress progress, ObservedApplication observed) {
        var runs = new TreeMap<>(progress.jobs());
        Optional<KubernetesObject> history =
                observed.object(JobHistoryConfigMap.ref(observed.name())).flatMap(ObservedObject::ours);
        desiredJobs(observed)
                .forEach(job -> runs.compute(
                        job.ref().name(),
                        (_, known) -> job.ours().isPresent()
                                ? updated(known, job, job.ours().get())
                                : remembered(known, job, history)));
        return storeIfChanged(progress, runs);
    }

    /** Forgets the runs of Jobs that were dropped from the specification or changed. Call it after the change is written. */
    static Optional<ApplicationPlan> forgetObsolete(ApplicationProgress progress, ObservedApplication observed) {
        var runs = new TreeMap<>(progress.jobs());
        runs.keySet()
                .retainAll(desiredJobs(observed)
                        .filter(ObservedObject::hasRun)
                        .map(job -> job.ref().name())
                        .collect(toSet()));
        return storeIfChanged(progress, runs);
    }

    /** Returns a Job's recorded outcome, or nothing while it runs. */
    static Optional<Condition> outcome(ObservedObject job, ApplicationProgress progress) {
        return Optional.ofNullable(progress.jobs().get(job.ref().name()))
                .filter(_ -> job.hasRun())
                .flatMap(run -> switch (run.outcome()) {
                    case SUCCEEDED -> Optional.of(Condition.ACTIVE);
                    case FAILED -> Optional.of(Condition.error(Reason.JOB_FAILED, run.message()));
                    case RUNNING ->
                        Optional.of(Condition.error(Reason.JOB_FAILED, "it was deleted before it had finished"))
                                .filter(_ -> job.state() == ObjectSyncState.RAN);
                });
    }

    /** Also consults the history ConfigMap, which survives a database that was lost or restored. */
    private static @Nullable KubernetesJobRunRecord remembered(
            @Nullable KubernetesJobRunRecord known, ObservedObject job, Optional<KubernetesObject> history) {
        return history.flatMap(
                        found -> JobHistoryConfigMap.read(found, job.ref().name()))
                .filter(run -> run.isOf(job.manifest()))
                .filter(_ -> known == null || !known.isOf(job.manifest()) || !known.isFinished())
                .orElse(known);
    }

    /** Returns null for a Job that is being replaced: it was cut short, and may run again. */
    private static @Nullable KubernetesJobRunRecord updated(
            @Nullable KubernetesJobRunRecord known, ObservedObject job, KubernetesObject live) {
        KubernetesJobRunRecord seen = read(job, live);
        if (live.isTerminating() && !seen.isOf(job.manifest())) {
            return null;
        }
        // Kubernetes deletes a failed Job's pods first, and only the pods show the cause.
        boolean knowsMore = known != null
                && known.isOf(live)
                && known.isFinished()
                && (!seen.isFinished()
                        || (seen.outcome() == known.outcome()
                                && seen.message().length() <= known.message().length()));
        return knowsMore ? known : seen;
    }

    private static KubernetesJobRunRecord read(ObservedObject job, KubernetesObject live) {
        Condition state = job.kind().unready(live).orElse(Condition.ACTIVE);
        if (state.reason() != Reason.JOB_FAILED) {
            return new KubernetesJobRunRecord(
                    JobKindHandler.content(live),
                    state.reason() == null
                            ? KubernetesJobRunRecord.Outcome.SUCCEEDED
                            : KubernetesJobRunRecord.Outcome.RUNNING,
                    "");
        }
        String message = job.pods().stream()
                .filter(pod -> pod.status() == Unit.Status.ERROR)
                .findFirst()
                .map(pod -> "pod " + pod.name() + ": " + pod.message() + ". " + state.message())
                .orElse(state.message());
        return new KubernetesJobRunRecord(
                JobKindHandler.content(live),
                KubernetesJobRunRecord.Outcome.FAILED,
                SafeText.printable(message, MESSAGE_LENGTH));
    }

    private static Stream<ObservedObject> desiredJobs(ObservedApplication observed) {
        return observed.objects().stream()
                .filter(object -> object.isDesired() && ResourceType.JOB.describes(object.ref()));
    }

    private static Optional<ApplicationPlan> storeIfChanged(
            ApplicationProgress progress, Map<String, KubernetesJobRunRecord> runs) {
        return runs.equals(progress.jobs())
                ? Optional.empty()
                : Optional.of(new ApplicationPlan.Store(progress.withJobs(runs)));
    }
}
