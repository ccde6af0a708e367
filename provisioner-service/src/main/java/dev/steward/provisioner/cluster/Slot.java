package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNull;

import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Writer;
import dev.steward.provisioner.model.Presence;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The place of one object: what should be there, and what is.
 *
 * @param wanted nothing if the object should go
 * @param live nothing if the name is free
 */
record Slot(@Nullable HasMetadata wanted, @Nullable HasMetadata live, Presence presence) {
    static Slot of(
            Kubernetes kubernetes,
            Map<String, String> owner,
            @Nullable HasMetadata wanted,
            @Nullable HasMetadata live) {
        Presence presence;
        if (live == null) {
            presence = Presence.MISSING;
        } else if (!Labels.areOn(live, owner)) {
            presence = Presence.FOREIGN;
        } else if (live.isMarkedForDeletion()) {
            presence = Presence.TERMINATING;
        } else {
            presence = wanted == null || kubernetes.differs(wanted, live) ? Presence.OUTDATED : Presence.CURRENT;
        }
        return new Slot(wanted, live, presence);
    }

    void put(Writer writer) {
        if (live == null) {
            writer.create(requireNonNull(wanted));
        } else if (live instanceof ClusterRoleBinding bound
                && wanted instanceof ClusterRoleBinding binding
                && !bound.getRoleRef().equals(binding.getRoleRef())) {
            // A binding cannot change its role. The next round makes it anew.
            writer.delete(live);
        } else {
            writer.apply(requireNonNull(wanted), live);
        }
    }

    /** The live object, unless it is someone else's. */
    <T extends HasMetadata> Optional<T> ours(Class<T> kind) {
        return presence == Presence.FOREIGN
                ? Optional.empty()
                : Optional.ofNullable(live).map(kind::cast);
    }
}
