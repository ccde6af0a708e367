package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.ObjectRef;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An application's next step. After a {@link Store} or a {@link Write}, the application is observed again. */
public sealed interface Plan {
    /** Stores the progress, before any write that relies on it. */
    record Store(ApplicationProgress progress) implements Plan {}

    /**
     * Writes to Kubernetes, and stops at the first write that fails.
     *
     * @param dryRunFirst the writes change a running application, so none is made unless Kubernetes would take them all
     */
    record Write(List<Action> actions, boolean dryRunFirst) implements Plan {

        /** Returns whether it brings the object up to date, as opposed to scaling or deleting it. */
        public boolean changes(ObjectRef object) {
            return actions.stream()
                    .filter(action -> action.object().equals(object))
                    .anyMatch(action -> action instanceof Action.Put
                            || action instanceof Action.Repoint
                            || action instanceof Action.Reclaim
                            || action instanceof Action.RestartPods);
        }
    }

    /** Publishes the application's status. Nothing needs to be written. */
    record Report(Condition condition) implements Plan {}

    static Plan write(Action action) {
        return new Write(List.of(action), false);
    }

    /** Returns nothing if there is nothing to do. */
    static Optional<Plan> writeAny(Stream<? extends Action> actions) {
        List<Action> all = actions.map(Action.class::cast).toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(new Write(all, false));
    }

    static Plan report(Condition condition) {
        return new Report(condition);
    }
}
