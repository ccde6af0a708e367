package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.KubernetesFieldValue;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What Steward has put into each workload's pod template. {@code kubectl rollout undo} brings back what a later
 * specification has dropped, and Kubernetes then counts that as kubectl's, which no apply removes. This history
 * distinguishes such fields
 * from those that others have added on purpose. The names of these components are the stored format.
 *
 * @param workloads by kind and name
 */
public record PodTemplateHistory(Map<String, Template> workloads) {
    static final PodTemplateHistory NONE = new PodTemplateHistory(Map.of());

    private static final int FIELDS_OF_A_WORKLOAD = 2_000;
    private static final int FIELDS_OF_AN_APPLICATION = 10_000;

    /**
     * The fields that one workload's pod template has had.
     *
     * @param revision the workload's UID and generation, when the last fields were added
     * @param fields the fingerprints of the fields, the newest last
     */
    public record Template(String revision, List<String> fields) {}

    public PodTemplateHistory {
        workloads = ImmutableCopy.sorted(workloads);
    }

    PodTemplateHistory observing(ObservedApplication observed) {
        List<ObservedObject> found = observed.objects().stream()
                .filter(object -> object.kind() instanceof WorkloadKindHandler)
                .toList();
        var next = new HashMap<String, Template>();
        for (ObservedObject workload : found) {
            int most = Math.min(FIELDS_OF_A_WORKLOAD, FIELDS_OF_AN_APPLICATION / found.size());
            Template known = of(workload);
            Template added = workload.state() == ObjectSyncState.IN_SYNC ? adding(known, workload, most) : known;
            next.put(workload.ref().toString(), new Template(added.revision(), newest(added.fields(), most)));
        }
        return new PodTemplateHistory(next);
    }

    /** Returns a predicate that tells whether Steward has ever put this value into the object. */
    Predicate<KubernetesFieldValue> wasStatedIn(ObservedObject object) {
        Set<String> known = Set.copyOf(of(object).fields());
        return field -> !known.isEmpty() && known.contains(field.fingerprint());
    }

    private Template of(ObservedObject object) {
        return workloads.getOrDefault(object.ref().toString(), new Template("", List.of()));
    }

    /** A Deployment's rollback also brings back its own annotations. */
    private static Template adding(Template known, ObservedObject workload, int most) {
        KubernetesObject live = requireNonNull(workload.live());
        String revision = live.uid() + "/" + live.at("metadata").number(0, "generation");
        if (revision.equals(known.revision())) {
            return known;
        }
        var stated =
                new ArrayList<>(KubernetesFieldValue.statedIn(workload.manifest(), live, "metadata", "annotations"));
        stated.addAll(KubernetesFieldValue.statedIn(workload.manifest(), live, "spec", "template"));
        var fields = new LinkedHashSet<>(known.fields());
        newest(stated, most).forEach(field -> fields.addLast(field.fingerprint()));
        return new Template(revision, List.copyOf(fields));
    }

    private static <T> List<T> newest(List<T> items, int most) {
        return List.copyOf(items.subList(Math.max(0, items.size() - most), items.size()));
    }
}
