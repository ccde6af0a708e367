package dev.steward.undertaker.cluster;

import dev.steward.events.value.ModelUuid;
import dev.steward.undertaker.model.rules.ClusterObservation;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.ModelCleanupAction;
import dev.steward.undertaker.model.rules.ObservedModel;
import java.util.Optional;

/** The reconciler's access to Kubernetes. A call that fails throws {@link ClusterCallException}. */
public interface ModelCluster {
    /** A model's objects at the versions that one read found. */
    interface Snapshot {
        ObservedModel observed();

        /**
         * Makes one write. It fails if the object has changed or been replaced since it was read.
         *
         * @param guard runs right before each request, and throws to forbid it
         */
        void write(ModelCleanupAction action, Runnable guard);
    }

    /** Returns what the watch cache says of the model's namespaces. It makes no call. */
    ClusterObservation.Cached cachedNamespace(ModelUuid model);

    /**
     * Reads the model's namespace. For a destroy it then reads the quota, the claims and the volumes, in that order, so that
     * no claim or volume can appear unnoticed between them.
     *
     * @return nothing if claims or volumes were found, but the namespace went or was replaced during the read. They could
     *     then belong to a later model of the same name.
     */
    Optional<Snapshot> read(ModelUuid model, ClusterReadRequest request) throws InterruptedException;
}
