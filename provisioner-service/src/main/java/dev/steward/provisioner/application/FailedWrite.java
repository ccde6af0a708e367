package dev.steward.provisioner.application;

import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Reason;
import java.util.regex.Pattern;

/** Why a plan's writes were not all made. */
sealed interface FailedWrite {

    /** Kubernetes did not carry out a call about this object. */
    record Call(ObjectRef object, ClusterException cause) implements FailedWrite {
        private static final Pattern IMMUTABLE = Pattern.compile("is immutable|may not change once set");

        /** Returns the condition to report if the failure lasts. */
        Condition asRefusal() {
            String message = cause.getMessage();
            return (IMMUTABLE.matcher(message).find() ? Reason.FIELD_IMMUTABLE : Reason.CLUSTER_REFUSED)
                    .because(message)
                    .about(object);
        }
    }

    /** Kubernetes would take the change, and then refuse the pods. Nothing was written. */
    record PodsRefused(Condition condition) implements FailedWrite {}
}
