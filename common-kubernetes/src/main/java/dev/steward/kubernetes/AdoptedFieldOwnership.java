package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides which fields of an adopted object become Steward's, so that an apply which leaves them out removes them. */
final class AdoptedFieldOwnership {
    /** These managers write whole manifests, unlike {@code kubectl-edit} or {@code kubectl-rollout}. */
    private static final Set<String> INSTALLERS =
            Set.of("helm", "kubectl", "kubectl-create", "kubectl-replace", "kubectl-client-side-apply");

    /** Steward always takes this. Of an object without any record, the first apply would give all fields to a made-up manager. */
    private static final Map<String, Object> OWN_LABEL =
            Map.of("f:metadata", Map.of("f:labels", Map.of("f:" + StewardLabels.MODEL_UUID, Map.of())));

    private AdoptedFieldOwnership() {}

    /**
     * Returns the object's new {@code managedFields}, or nothing if they stay. Steward takes all fields of whoever installed
     * the object, and from anyone else those that the manifest states. Of a Secret's values it takes only the stated ones,
     * because no manifest could bring the others back.
     */
    static Optional<List<Map<String, Object>>> handOver(KubernetesObject whole, KubernetesObject manifest) {
        boolean isSecret = ResourceType.SECRET.describes(whole.ref());
        var taken = new ArrayList<>(List.of(OWN_LABEL));
        for (JsonView entry : ManagedFields.foreignEntries(whole)) {
            if (!entry.has("subresource") && entry.is(whole.apiVersion(), "apiVersion")) {
                JsonView fieldSet = entry.at(ManagedFields.FIELD_SET);
                taken.add(ForeignManagedFieldFinder.statedPart(fieldSet, manifest.at()));
                if (isInstaller(entry)) {
                    var all = new KubernetesObject(fieldSet.fields());
                    taken.add((isSecret ? all.without("f:data") : all).json());
                }
            }
        }
        return ManagedFields.takeOverSets(ManagedFields.withEntryOfSteward(whole), taken);
    }

    /** Whoever has set a selector, or the restart policy of a CronJob, has made the object, whatever the tool is called. */
    private static boolean isInstaller(JsonView entry) {
        return INSTALLERS.contains(entry.text("manager").orElse(""))
                || entry.at(ManagedFields.FIELD_SET, "f:spec", "f:selector").value() != null
                || entry.at(
                                        ManagedFields.FIELD_SET,
                                        "f:spec",
                                        "f:jobTemplate",
                                        "f:spec",
                                        "f:template",
                                        "f:spec",
                                        "f:restartPolicy")
                                .value()
                        != null;
    }
}
