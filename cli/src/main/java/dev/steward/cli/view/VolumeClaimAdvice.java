package dev.steward.cli.view;

import dev.steward.client.request.LeftoverVolumeAdvice;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import java.util.Optional;

/** Suggests what the user can do about an application's volume claims. */
final class VolumeClaimAdvice {

    private static final String RENAME_CLAIM =
            "Put that field back, or give the claim a new name in the manifests. It then starts empty, and the old claim stays for you to copy from.";

    private VolumeClaimAdvice() {}

    /**
     * Returns the advice if the reason is about storage. A claim outlives its application and is found again by its
     * name, so removing and deploying again does not by itself fix a claim.
     */
    static Optional<String> on(Report report, Reason reason, String model) {
        if (!(report instanceof ApplicationStatus application)) {
            return Optional.empty();
        }
        String kubectl = "kubectl -n " + model;
        String remove = "steward remove " + model + "/" + application.name() + " --wait";
        boolean aboutStatedClaim = BlockingReasonCollector.pendingObjects(application).stream()
                .anyMatch(object -> object.kind().equals("PersistentVolumeClaim"));
        return Optional.ofNullable(
                switch (reason) {
                    case CLAIM_DELETING ->
                        "The claim goes when its pod does. To save the data, find its volume with `" + kubectl
                                + " get pvc`, and run `" + LeftoverVolumeAdvice.reclaimPolicyCommand("VOLUME", "Retain")
                                + "` now. Then delete the pod, which lets the claim go."
                                + " The next pod starts on an empty volume, unless you bind the old one to a claim of the same name.";
                    case CLAIM_UNBOUND ->
                        "Check with `kubectl get storageclass` that the class exists and can make a volume of this size. A claim keeps its class and size through a removal,"
                                + " so to correct them, "
                                + (aboutStatedClaim
                                        ? "give the claim a new name in the manifests."
                                        : "run `" + remove + "`, delete the pending claim with `" + kubectl
                                                + " delete pvc CLAIM`, and apply again. A pending claim holds no data.");
                    case CLAIM_MISMATCH ->
                        "That claim was kept from an earlier deployment, and deploying again would keep it too. It holds no data, so run the command in the message.";
                    case STORAGE_FIXED ->
                        aboutStatedClaim
                                ? RENAME_CLAIM
                                : "Put that field back. Or, to add or drop a storage, run `" + remove
                                        + "` and apply again, which keeps the claims."
                                        + " A kept claim stays as it is, so for another class, mode or size, also give the storage a new name. It then starts empty, and the old claim stays for you to copy from.";
                    case FIELD_IMMUTABLE -> aboutStatedClaim ? RENAME_CLAIM : null;
                    default -> null;
                });
    }
}
