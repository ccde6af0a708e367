package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.JobKindHandler;

/**
 * What is remembered of a Job, so that it runs once for each content.
 *
 * @param content the digest of what it ran
 * @param message why it failed
 */
public record KubernetesJobRunRecord(String content, Outcome outcome, String message) {
    public enum Outcome {
        RUNNING,
        SUCCEEDED,
        FAILED
    }

    public boolean isOf(KubernetesObject job) {
        return content.equals(JobKindHandler.content(job));
    }

    public boolean isFinished() {
        return outcome != Outcome.RUNNING;
    }
}
