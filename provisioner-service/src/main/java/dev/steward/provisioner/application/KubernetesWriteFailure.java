package dev.steward.provisioner.application;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.provisioner.application.rules.ApplicationWriteAction;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Why a plan's writes were not all made. */
sealed interface KubernetesWriteFailure {

    /** Makes the call for each action, until one fails. */
    static Optional<KubernetesWriteFailure> firstAmong(
            List<ApplicationWriteAction> actions, Consumer<ApplicationWriteAction> call) {
        for (ApplicationWriteAction action : actions) {
            try {
                call.accept(action);
            } catch (ClusterException e) {
                return Optional.of(new Call(action.object(), e));
            }
        }
        return Optional.empty();
    }

    /** Kubernetes did not carry out a call about this object. */
    record Call(ObjectRef object, ClusterException cause) implements KubernetesWriteFailure {
        private static final Pattern IMMUTABLE = Pattern.compile("is immutable|may not change once set");

        /** Returns the condition to report if the failure lasts. */
        Condition asRefusal() {
            String message = cause.getMessage();
            if (cause.kind() == ClusterException.Kind.UNREACHABLE) {
                return Condition.error(Reason.CLUSTER_UNREACHABLE, message).about(object);
            }
            return (IMMUTABLE.matcher(message).find()
                            ? Condition.blocked(Reason.FIELD_IMMUTABLE, message)
                            : Condition.error(Reason.CLUSTER_REFUSED, message))
                    .about(object);
        }
    }

    /** Kubernetes would take the change, and then refuse the pods. Nothing was written. */
    record PodsRefused(Condition condition) implements KubernetesWriteFailure {}
}
