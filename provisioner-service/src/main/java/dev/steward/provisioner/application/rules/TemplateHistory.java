package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.check.Copy;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.FieldValue;
import dev.steward.kubernetes.ForeignFields;
import dev.steward.provisioner.kinds.WorkloadKind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What Steward has put into each workload's pod template. {@code kubectl rollout undo} brings back what a later
 * specification has dropped, and Kubernetes then counts that as kubectl's, which no apply removes. By this history it is
 * told from what others have added themselves. The names of these components are the stored format.
 *
 * @param workloads by kind and name
 */
public record TemplateHistory(Map<String, Template> workloads) {
    static final TemplateHistory NONE = new TemplateHistory(Map.of());

    private static final int MOST_FIELDS = 2_000;

    /**
     * @param generation the workload's, when the last fields were added
     * @param fields the fingerprints of the fields, the newest last
     */
    public record Template(long generation, List<String> fields) {}

    public TemplateHistory {
        workloads = Copy.sorted(workloads);
    }

    TemplateHistory observing(ObservedApplication observed) {
        var next = new HashMap<String, Template>();
        for (ObservedObject object : observed.objects()) {
            if (object.kind() instanceof WorkloadKind) {
                String key = object.ref().toString();
                Template known = workloads.getOrDefault(key, new Template(0, List.of()));
                next.put(key, object.state() == SyncState.IN_SYNC ? adding(known, object) : known);
            }
        }
        return new TemplateHistory(next);
    }

    /** Takes back the fields that Steward once stated and that others have brought back, for the next apply to remove. */
    Optional<Plan> reclaim(ObservedApplication observed) {
        return Plan.writeAny(observed.objects().stream()
                .filter(object -> object.isDesired() && object.state().isWritable())
                .flatMap(object -> Stream.ofNullable(workloads.get(object.ref().toString()))
                        .map(template -> new Action.Reclaim(object.ref(), broughtBack(template, object))))
                .filter(reclaim -> !reclaim.fields().isEmpty()));
    }

    private static List<ForeignFields.Addition> broughtBack(Template template, ObservedObject workload) {
        Set<String> known = Set.copyOf(template.fields());
        Predicate<FieldValue> wasStated = field -> known.contains(field.fingerprint());
        return ForeignFields.additions(workload.manifest(), requireNonNull(workload.live()), wasStated).stream()
                .filter(addition -> wasStated.test(addition.field()))
                .toList();
    }

    private static Template adding(Template known, ObservedObject workload) {
        KubernetesObject live = requireNonNull(workload.live());
        long generation = live.at("metadata").number(0, "generation");
        if (generation == known.generation()) {
            return known;
        }
        var fields = new LinkedHashSet<>(known.fields());
        newest(FieldValue.statedIn(workload.manifest(), live, "spec", "template"))
                .forEach(field -> fields.addLast(field.fingerprint()));
        return new Template(generation, newest(List.copyOf(fields)));
    }

    private static <T> List<T> newest(List<T> items) {
        return List.copyOf(items.subList(Math.max(0, items.size() - MOST_FIELDS), items.size()));
    }
}
