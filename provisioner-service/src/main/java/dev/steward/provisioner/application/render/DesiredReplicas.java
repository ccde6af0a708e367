package dev.steward.provisioner.application.render;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import org.jspecify.annotations.Nullable;

/**
 * Who sets a workload's replicas.
 *
 * @param value the number that Steward enforces or, if others set the replicas, the initial number
 */
public record DesiredReplicas(Source source, int value) {
    public enum Source {
        /** An event's {@code scale}. It is obeyed even while the specification is refused. */
        EVENT,
        /** The workload's own manifest. It changes together with the rest of the specification. */
        MANIFEST,
        /** An autoscaler or a person. */
        OTHERS
    }

    /** Returns the replicas that the workload should have now. */
    public int target(@Nullable KubernetesObject live) {
        return source == Source.OTHERS && live != null ? WorkloadKindHandler.replicas(live) : value;
    }
}
