package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import org.jspecify.annotations.Nullable;

/** How the live object compares with the desired one. */
public enum ObjectSyncState {
    MISSING,
    /** An object of this name exists, and belongs to someone else. */
    FOREIGN,
    TERMINATING,
    /** It is ours, and either differs from its manifest or is no longer wanted. */
    OUT_OF_SYNC,
    IN_SYNC,
    /** It is a Job that has been started and has since been removed. */
    RAN;

    public static ObjectSyncState of(
            ResourceOwner owner,
            ResourceMatcher matcher,
            @Nullable KubernetesObject desired,
            @Nullable KubernetesObject live) {
        if (live == null) {
            return MISSING;
        }
        if (!owner.owns(live)) {
            return FOREIGN;
        }
        if (live.isTerminating()) {
            return TERMINATING;
        }
        return desired != null && matcher.matches(desired, live) ? IN_SYNC : OUT_OF_SYNC;
    }

    boolean isWritable() {
        return this == OUT_OF_SYNC || this == IN_SYNC;
    }
}
