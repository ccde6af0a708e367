package dev.steward.simulation;

import dev.steward.events.value.ModelUuid;
import java.util.function.Consumer;

/**
 * A call that changes the cluster.
 *
 * @param read the version that it names as its precondition, or null for a create
 * @param next null for a delete
 */
record Write(ModelUuid by, Thing read, Thing next, boolean repoints) {
    static Write create(ModelUuid by, Thing thing) {
        return new Write(by, null, thing, false);
    }

    static Write update(ModelUuid by, Thing read, Consumer<Thing> change) {
        return new Write(by, read, read.changed(change), false);
    }

    static Write delete(ModelUuid by, Thing read) {
        return new Write(by, read, null, false);
    }

    @Override
    public String toString() {
        return read == null ? "create " + next : (next == null ? "delete " : repoints ? "repoint " : "update ") + read;
    }
}
