package dev.steward.provisioner.application;

import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Reason;
import java.util.regex.Pattern;

/** A write that Kubernetes did not carry out, with the object that it was about. */
record FailedWrite(ObjectRef object, ClusterException cause) {
    private static final Pattern IMMUTABLE = Pattern.compile("is immutable|may not change once set");

    /** Returns the condition to report for a write that Kubernetes refused. */
    Condition asRefusal() {
        String message = cause.getMessage();
        return (IMMUTABLE.matcher(message).find() ? Reason.FIELD_IMMUTABLE : Reason.CLUSTER_REFUSED)
                .because(message)
                .about(object);
    }
}
