package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.ObjectRef;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An application's next step. After a {@link Store} or a {@link Write}, the application is observed again. */
public sealed interface ApplicationPlan {
    /** Stores the progress, before any write that relies on it. */
    record Store(ApplicationProgress progress) implements ApplicationPlan {}

    /**
     * Writes to Kubernetes, and stops at the first write that fails.
     *
     * @param dryRunFirst the writes change a running application, so none is made unless Kubernetes would take them all
     */
    record Write(List<ApplicationWriteAction> actions, boolean dryRunFirst) implements ApplicationPlan {

        /** Returns whether it adopts objects, which depends on all of the application's manifests. */
        public boolean isAdoption() {
            return actions.stream().anyMatch(ApplicationWriteAction.Adopt.class::isInstance);
        }

        /** Returns whether it updates or suspends the object, as opposed to scaling or deleting it. */
        public boolean changes(ObjectRef object) {
            return isAdoption()
                    || actions.stream()
                            .filter(action -> action.object().equals(object))
                            .anyMatch(action -> action instanceof ApplicationWriteAction.Put
                                    || action instanceof ApplicationWriteAction.LabelClaim
                                    || action instanceof ApplicationWriteAction.Repoint
                                    || action instanceof ApplicationWriteAction.Reclaim
                                    || action instanceof ApplicationWriteAction.Suspend
                                    || action instanceof ApplicationWriteAction.RestartPods);
        }
    }

    /** Publishes the application's status. Nothing needs to be written. */
    record Report(Condition condition) implements ApplicationPlan {}

    static ApplicationPlan write(ApplicationWriteAction action) {
        return new Write(List.of(action), false);
    }

    /** Returns nothing if there is nothing to do. */
    static Optional<ApplicationPlan> writeAny(Stream<? extends ApplicationWriteAction> actions) {
        List<ApplicationWriteAction> all =
                actions.map(ApplicationWriteAction.class::cast).toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(new Write(all, false));
    }

    static ApplicationPlan report(Condition condition) {
        return new Report(condition);
    }
}
