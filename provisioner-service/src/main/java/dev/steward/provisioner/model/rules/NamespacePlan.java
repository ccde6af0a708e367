package dev.steward.provisioner.model.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The next step for a model's namespace. */
public sealed interface NamespacePlan {
    /** Reads the namespace of this name from the API server, and then plans again. */
    record Observe(ModelName name) implements NamespacePlan {}

    /** Stores the name that has been settled, or that the model is being set up, before any write that relies on it. */
    record Store(NamespaceStatus status) implements NamespacePlan {}

    /**
     * Creates or repairs the namespace.
     *
     * @param live null if the namespace has to be created
     */
    record Write(KubernetesObject manifest, @Nullable KubernetesObject live) implements NamespacePlan {
        /** Returns the status after this write, with a warning if it has undone someone's change. */
        public NamespaceStatus afterSuccess(NamespaceStatus stored, Instant now) {
            String repair = live == null ? null : GuardRailDrift.ofChanged(manifest, live, ResourceMatcher.DEFAULT);
            GuardRailState rails = stored.guardRails();
            return repair == null
                    ? stored
                    : stored.with(rails.with(rails.history().withWarning(Reason.REPAIRED, repair, now)));
        }

        /** Returns the status to store if this write fails. */
        public NamespaceStatus afterFailure(NamespaceStatus stored, String cause, Instant now) {
            ObjectSyncState found = live == null ? ObjectSyncState.MISSING : ObjectSyncState.OUT_OF_SYNC;
            return stored.afterFailedWrite(new ModelName(manifest.name()), found, cause, now);
        }
    }

    /** Takes someone else's namespace, which has the consent for the model. */
    record Adopt(ObjectAdoption adoption) implements NamespacePlan {}

    /**
     * Goes on to the guard rails in the namespace.
     *
     * @param problems what is amiss with the namespace's own labels and annotations
     */
    record KeepGuardRails(NamespaceStatus status, KubernetesObject namespace, List<GuardRailProblem> problems)
            implements NamespacePlan {}

    /**
     * Stores and publishes the status.
     *
     * @param recheck when to look again, or null if a watch will tell of any change
     */
    record Report(NamespaceStatus status, @Nullable Duration recheck) implements NamespacePlan {}
}
