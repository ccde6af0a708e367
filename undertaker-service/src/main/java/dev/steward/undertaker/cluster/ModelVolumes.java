package dev.steward.undertaker.cluster;

import dev.steward.kubernetes.ClusterClient;
import dev.steward.undertaker.model.Sighting;
import dev.steward.undertaker.model.Sighting.Fate;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a model's volumes from all others, those of an earlier or later model of its name included. */
final class ModelVolumes {
    private ModelVolumes() {}

    /** @param claims the UIDs of the claims that the model has or had */
    static List<PersistentVolume> list(ClusterClient kubernetes, @Nullable Namespace namespace, Set<String> claims) {
        if (claims.isEmpty() && (namespace == null || namespace.isMarkedForDeletion())) {
            return List.of();
        }
        return kubernetes.inventory().volumes().stream()
                .filter(volume -> {
                    ObjectReference claim = volume.getSpec().getClaimRef();
                    return claim != null
                            && claim.getUid() != null
                            && (claims.contains(claim.getUid()) || (namespace != null && wasLeftIn(namespace, volume)));
                })
                .toList();
    }

    static Sighting.Volume sighting(PersistentVolume volume) {
        return new Sighting.Volume(
                Items.of(volume), volume.getSpec().getClaimRef().getUid(), fate(volume));
    }

    /**
     * A volume whose claim went before the destroy, as with an application's removal. It is this model's if it was made
     * for a claim in this namespace, and later than the namespace was. Such a volume is listed and never written to.
     */
    private static boolean wasLeftIn(Namespace namespace, PersistentVolume volume) {
        return namespace
                        .getMetadata()
                        .getName()
                        .equals(volume.getSpec().getClaimRef().getNamespace())
                && fate(volume) != Fate.ERASED
                && !made(volume).isBefore(made(namespace));
    }

    private static Fate fate(PersistentVolume volume) {
        if ("Retain".equals(volume.getSpec().getPersistentVolumeReclaimPolicy())) {
            return Fate.RETAINED;
        }
        return "Failed".equals(volume.getStatus().getPhase()) ? Fate.STRANDED : Fate.ERASED;
    }

    private static Instant made(HasMetadata object) {
        return Instant.parse(object.getMetadata().getCreationTimestamp());
    }
}
