package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.undertaker.model.Sighting;
import dev.steward.undertaker.model.Sighting.Fate;
import java.util.Optional;

/** Reads the fields of a PersistentVolume. */
final class Volumes {
    private Volumes() {}

    /** Returns the fields that are read here. All of the cluster's volumes are cached in this form. */
    static KubernetesObject summary(KubernetesObject volume) {
        return Items.summary(
                        volume,
                        "spec.claimRef.namespace",
                        "spec.claimRef.uid",
                        "spec.persistentVolumeReclaimPolicy",
                        "status.phase")
                .without("metadata", "labels");
    }

    /** Returns the UID of the claim that the volume is or was bound to. */
    static Optional<String> claim(KubernetesObject volume) {
        return volume.at("spec", "claimRef").text("uid");
    }

    static String claimNamespace(KubernetesObject volume) {
        return volume.at("spec", "claimRef").text("namespace").orElse("");
    }

    static Fate fate(KubernetesObject volume) {
        if (volume.at("spec").is("Retain", "persistentVolumeReclaimPolicy")) {
            return Fate.RETAINED;
        }
        return volume.at("status").is("Failed", "phase") ? Fate.STRANDED : Fate.ERASED;
    }

    static Sighting.Volume sighting(KubernetesObject volume) {
        return new Sighting.Volume(Items.of(volume), claim(volume).orElseThrow(), fate(volume));
    }
}
