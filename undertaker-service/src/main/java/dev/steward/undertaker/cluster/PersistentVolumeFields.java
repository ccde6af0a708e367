package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.undertaker.model.rules.ObservedModel;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.util.Optional;

/** Reads the fields of a PersistentVolume. */
final class PersistentVolumeFields {
    private PersistentVolumeFields() {}

    /** Returns the fields that are read here. All of the cluster's volumes are cached in this form. */
    static KubernetesObject summary(KubernetesObject volume) {
        return KubernetesObjectSummaryMapper.summary(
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

    static ReclaimOutcome reclaimOutcome(KubernetesObject volume) {
        if (volume.at("spec").is("Retain", "persistentVolumeReclaimPolicy")) {
            return ReclaimOutcome.RETAINED;
        }
        return volume.at("status").is("Failed", "phase") ? ReclaimOutcome.FAILED : ReclaimOutcome.DELETED;
    }

    static ObservedModel.Volume observed(KubernetesObject volume) {
        return new ObservedModel.Volume(
                KubernetesObjectSummaryMapper.of(volume), claim(volume).orElseThrow(), reclaimOutcome(volume));
    }
}
