package dev.steward.provisioner.kinds;

import dev.steward.events.codec.Json;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.Sha256;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A Job cannot change once it has started, so one with other content replaces it. */
public final class JobKindHandler extends KindHandler {
    public static final String TIME_TO_LIVE = "ttlSecondsAfterFinished";
    private static final String CONTENT = "steward/job-content";

    /** A change to these fields does not run the Job again. */
    private static final List<String> ADJUSTABLE = List.of(TIME_TO_LIVE, "suspend");

    JobKindHandler() {
        super(ResourceType.JOB, ApplyOrder.WORKLOAD);
    }

    /** Returns the digest of what the Job runs. */
    public static String content(KubernetesObject job) {
        return job.annotation(CONTENT).orElse("");
    }

    @Override
    public Optional<Condition> unready(KubernetesObject live) {
        if (holding(live, "Complete").isPresent()) {
            return Optional.empty();
        }
        return holding(live, "Failed")
                .map(failed -> Condition.error(
                        Reason.JOB_FAILED,
                        failed.text("message").or(() -> failed.text("reason")).orElse("it has failed")))
                .or(() -> waiting(holding(live, "Suspended").isPresent() ? "it is suspended" : "it has not finished"));
    }

    @Override
    public KubernetesObject render(KubernetesObject stated) {

        return stated.with(Sha256.of(Json.write(fixedFields(stated))), "metadata", "annotations", CONTENT);
    }

    /** A Job that has all that the manifest states counts as a run of it. One that Steward made says itself what it ran. */
    @Override
    public Map<String, String> annotationsOnAdoption(KubernetesObject desired, KubernetesObject live) {
        return content(live).isEmpty()
                        && ResourceMatcher.includes(live.at("spec").value(), fixedFields(desired))
                ? Map.of(CONTENT, content(desired))
                : Map.of();
    }

    /** Compares only the adjustable fields. An annotation holds a digest of the rest, and a Job's template is immutable. */
    @Override
    public ResourceMatcher matcher() {
        return new ResourceMatcher(
                job -> withLive(job.without("spec"), asBeforeSuspension(job), ADJUSTABLE), List.of());
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        KubernetesObject update = withLive(desired.with(live.at("spec").value(), "spec"), desired, ADJUSTABLE);
        return SuspensionSwitch.resetting(update, live, false, "spec", "suspend");
    }

    @Override
    public boolean needsReplacement(KubernetesObject desired, KubernetesObject live) {
        return !content(desired).equals(content(live));
    }

    /** Kubernetes does not count the pods that this deletes as failures, and restarts the deadline on resuming. */
    @Override
    public Optional<SuspensionSwitch> suspensionSwitch() {
        return Optional.of(SuspensionSwitch.SUSPEND);
    }

    @Override
    public boolean needsSuspending(KubernetesObject live) {
        return !hasOutcome(live) && super.needsSuspending(live);
    }

    @Override
    public boolean hasStopped(KubernetesObject live) {
        return hasOutcome(live) || holding(live, "Suspended").isPresent();
    }

    /** The last two conditions come first, while the Job's remaining pods end. */
    private static boolean hasOutcome(KubernetesObject live) {
        return Stream.of("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget")
                .anyMatch(type -> holding(live, type).isPresent());
    }

    private static Optional<JsonView> holding(KubernetesObject live, String type) {
        return live.condition(type).filter(condition -> condition.isTrue("status"));
    }

    private static Map<String, Object> fixedFields(KubernetesObject job) {
        return ignoring(ADJUSTABLE).compared().apply(job).at("spec").fields();
    }
}
