package dev.steward.cli.view;

import static java.util.stream.Collectors.joining;

import dev.steward.cli.state.KnownModel;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.value.Resource;
import java.util.List;
import java.util.Optional;

/** Says how to keep or erase data where Steward cannot. */
public final class StorageAdvice {
    private static final int NAMED = 10;

    private static final String RENAME_CLAIM =
            "Put that field back, or give the claim a new name in the manifests. It then starts empty, and the old claim stays for you to copy from.";

    private StorageAdvice() {}

    /** Returns the names of the volumes that outlive the model. */
    public static List<String> volumesLeft(ModelStatus report) {
        return report.leftovers().stream()
                .filter(leftover -> leftover.kind().equals("PersistentVolume"))
                .map(Resource::name)
                .toList();
    }

    /** For a model that Steward no longer changes. */
    public static String erasingByHand(KnownModel model) {
        ModelStatus report = model.status().orElse(null);
        if (report == null || report.status() != ModelStatus.Status.REMOVED) {
            return "Steward leaves its namespace alone. To erase a volume, find its claim with `kubectl -n "
                    + model.name() + " get pvc`, and delete that.";
        }
        List<String> volumes = volumesLeft(report);
        if (volumes.isEmpty()) {
            return "No volume of it is left. One that has been bound again goes with its new claim.";
        }
        String names = volumes.stream().limit(NAMED).map(Advice::quoted).collect(joining(" "));
        return "To erase the volumes that were kept, check that `kubectl get pv " + names
                + "` shows them as Released, and run `" + setPolicy(names, "Delete") + "`."
                + (volumes.size() > NAMED ? " `steward why " + model.key() + "` lists the rest." : "");
    }

    /**
     * Returns the advice for an application whose storage is in the way. A claim outlives its application and is found
     * again by its name, so removing and deploying again never mends a claim by itself.
     */
    static Optional<String> on(Report report, String model) {
        if (!(report instanceof ApplicationStatus application) || report.reason() == null) {
            return Optional.empty();
        }
        String kubectl = "kubectl -n " + model;
        String remove = "steward remove " + model + "/" + application.name() + " --wait";
        boolean aboutStatedClaim = Waits.pendingObjects(application).stream()
                .anyMatch(object -> object.kind().equals("PersistentVolumeClaim"));
        return Optional.ofNullable(
                switch (report.reason()) {
                    case "ClaimDeleting" ->
                        "The claim goes when its pod does. To save the data, find its volume with `" + kubectl
                                + " get pvc`, and run `" + setPolicy("VOLUME", "Retain")
                                + "` now. Then delete the pod, which lets the claim go."
                                + " The next pod starts on an empty volume, unless you bind the old one to a claim of the same name.";
                    case "ClaimUnbound" ->
                        "Check with `kubectl get storageclass` that the class exists and can make a volume of this size. A claim keeps its class and size through a removal,"
                                + " so to correct them, "
                                + (aboutStatedClaim
                                        ? "give the claim a new name in the manifests."
                                        : "run `" + remove + "`, delete the pending claim with `" + kubectl
                                                + " delete pvc CLAIM`, and apply again. A pending claim holds no data.");
                    case "ClaimMismatch" ->
                        "That claim was kept from an earlier deployment, and deploying again would keep it too. It holds no data, so run the command in the message.";
                    case "StorageFixed" ->
                        aboutStatedClaim
                                ? RENAME_CLAIM
                                : "Put that field back. Or, to add or drop a storage, run `" + remove
                                        + "` and apply again, which keeps the claims."
                                        + " A kept claim stays as it is, so for another class, mode or size, also give the storage a new name. It then starts empty, and the old claim stays for you to copy from.";
                    case "FieldImmutable" -> aboutStatedClaim ? RENAME_CLAIM : null;
                    default -> null;
                });
    }

    private static String setPolicy(String volumes, String reclaimPolicy) {
        return "kubectl patch pv " + volumes + " -p '{\"spec\":{\"persistentVolumeReclaimPolicy\":\"" + reclaimPolicy
                + "\"}}'";
    }
}
