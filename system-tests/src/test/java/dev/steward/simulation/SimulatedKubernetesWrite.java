package dev.steward.simulation;

import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A call that changes the cluster.
 *
 * @param by the model on whose behalf the call is made
 * @param read the version that the call names as its precondition, or null for a create
 * @param next null for a delete
 * @param repoints whether it only changes the controller in an agent's Secret
 */
record SimulatedKubernetesWrite(ModelUuid by, SimulatedObject read, SimulatedObject next, boolean repoints) {
    static SimulatedKubernetesWrite create(ModelUuid by, SimulatedObject object) {
        return new SimulatedKubernetesWrite(by, null, object, false);
    }

    static SimulatedKubernetesWrite update(ModelUuid by, SimulatedObject read, Consumer<SimulatedObject> change) {
        return new SimulatedKubernetesWrite(by, read, read.changed(change), false);
    }

    static SimulatedKubernetesWrite delete(ModelUuid by, SimulatedObject read) {
        return new SimulatedKubernetesWrite(by, read, null, false);
    }

    boolean isDelete() {
        return next == null;
    }

    /** Returns whether a StatefulSet makes a new pod because of this write. */
    boolean startsPods() {
        return next != null
                && next.is(Kind.STATEFUL_SET)
                && next.replicas > 0
                && (read == null || next.replicas > read.replicas || !next.template.equals(read.template));
    }

    boolean adopts() {
        return read != null && next != null && !Objects.equals(read.model, next.model);
    }

    SimulatedObject target() {
        return read == null ? next : read;
    }

    @Override
    public String toString() {
        return (read == null ? "create " : isDelete() ? "delete " : repoints ? "repoint " : "update ") + target();
    }
}
