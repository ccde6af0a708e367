package dev.steward.client.request;

import static java.util.stream.Collectors.joining;

import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Resource;
import java.util.List;

/** Lists the volumes that outlive a model, and explains how to erase them by hand. */
public final class LeftoverVolumeAdvice {
    private static final int MAX_NAMED = 10;

    private LeftoverVolumeAdvice() {}

    /** Returns the names of the PersistentVolumes that the report lists as left behind. */
    public static List<String> namesIn(ModelStatus report) {
        return report.leftovers().stream()
                .filter(leftover -> leftover.kind().equals("PersistentVolume"))
                .map(Resource::name)
                .toList();
    }

    /** Returns the instructions for erasing the data of a model that Steward no longer changes. */
    public static String eraseInstructions(ModelProjection model) {
        ModelStatus report = model.status().orElse(null);
        if (report == null || report.status() != ModelStatus.Status.REMOVED) {
            return "Steward leaves its namespace alone. To erase a volume, find its claim with `kubectl -n "
                    + model.name() + " get pvc`, and delete that.";
        }
        List<String> volumes = namesIn(report);
        if (volumes.isEmpty()) {
            return "No volume of it is left. One that has been bound again goes with its new claim.";
        }
        String names =
                volumes.stream().limit(MAX_NAMED).map(ShellQuoting::quote).collect(joining(" "));
        return "To erase the volumes that were kept, check that `kubectl get pv " + names
                + "` shows them as Released, and run `" + reclaimPolicyCommand(names, "Delete") + "`."
                + (volumes.size() > MAX_NAMED ? " `steward why " + model.key() + "` lists the rest." : "");
    }

    /** Returns the kubectl command that sets the reclaim policy of these volumes. */
    public static String reclaimPolicyCommand(String volumes, String reclaimPolicy) {
        return "kubectl patch pv " + volumes + " -p '{\"spec\":{\"persistentVolumeReclaimPolicy\":\"" + reclaimPolicy
                + "\"}}'";
    }
}
