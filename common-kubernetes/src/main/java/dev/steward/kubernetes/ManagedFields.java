package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites an object's {@code managedFields}. A server-side apply removes only the fields that earlier applies of the
 * same manager own, so any other field that has to go is first handed to that manager.
 */
final class ManagedFields {
    /** The field manager of Steward's patches. Its fields are not removed by a later apply. */
    static final String EDITOR = StewardLabels.STEWARD + "-edit";

    static final String FIELD_SET = "fieldsV1";

    private static final String APPLY = "Apply";
    private static final Set<String> HEADER = Set.of("manager", "operation");
    private static final Set<String> WITH_FIELD_SET = Set.of("manager", "operation", FIELD_SET);

    private ManagedFields() {}

    /**
     * Drops the field sets, which are as large as the object, and keeps each manager's name and operation. In an object
     * that Steward wrote, the field sets of other managers stay.
     */
    static KubernetesObject withoutFieldSets(KubernetesObject object) {
        List<JsonView> entries = entries(object);
        boolean isWrittenBySteward = entries.stream().anyMatch(ManagedFields::isStewards);
        var kept = new ArrayList<Map<String, Object>>();
        for (JsonView entry : entries) {
            var header = new LinkedHashMap<>(entry.fields());
            header.keySet().retainAll(isWrittenBySteward && isForeign(entry) ? WITH_FIELD_SET : HEADER);
            kept.add(header);
        }
        return object.with(kept.isEmpty() ? null : kept, "metadata", "managedFields");
    }

    /** Returns the object without the labels and annotations that Steward has put there for a manifest. */
    static KubernetesObject withoutStatedMetadata(KubernetesObject whole) {
        KubernetesObject result = whole;
        for (String map : List.of("labels", "annotations")) {
            var kept = new LinkedHashMap<>(whole.at("metadata", map).fields());
            entries(whole).stream()
                    .filter(entry -> isStewards(entry) || entry.is(EDITOR, "manager"))
                    .flatMap(entry -> entry.fieldNames(FIELD_SET, "f:metadata", "f:" + map))
                    .forEach(member -> kept.remove(member.replaceFirst("^f:", "")));
            result = result.with(kept, "metadata", map);
        }
        return result;
    }

    /** Returns the entries of other parties, apart from those about the status. */
    static List<JsonView> foreignEntries(KubernetesObject object) {
        return entries(object).stream().filter(ManagedFields::isForeign).toList();
    }

    /**
     * Returns the JSON Patch that hands the fields of Steward's create to its applies, unless that has been done. The
     * API server records a create apart from later applies, even under the same manager's name.
     */
    static Optional<List<Map<String, Object>>> handOverCreate(KubernetesObject live) {
        List<JsonView> entries = entries(live);
        return IntStream.range(0, entries.size())
                .filter(i -> isStewards(entries.get(i)) && !entries.get(i).is(APPLY, "operation"))
                .mapToObj(i -> List.of(
                        JsonPatch.set("/metadata/resourceVersion", live.resourceVersion()),
                        JsonPatch.set("/metadata/managedFields/" + i + "/operation", APPLY)))
                .findFirst();
    }

    /**
     * Returns the entries with Steward as the owner of these fields and of their siblings, whoever set them. A path
     * passes through every item of a list. Returns nothing if Steward owns all of them already.
     */
    static Optional<List<Map<String, Object>>> takeOver(KubernetesObject live, List<List<String>> paths) {
        var fieldSets = new ArrayList<Map<String, Object>>();
        for (List<String> path : paths) {
            // A default that the server filled in, such as a strategy's rollingUpdate, is in nobody's entry.
            if (live.at().has(path.toArray(String[]::new))) {
                fieldSets.add(fieldSetOf(path));
            }
            for (JsonView entry : entries(live)) {
                if (!entry.has("subresource")) {
                    fieldSets.add(under(entry.at(FIELD_SET).fields(), path.subList(0, path.size() - 1)));
                }
            }
        }
        return takeOverSets(live, fieldSets);
    }

    /** Returns the entries with Steward as the only owner of these field sets, or nothing if it is that already. */
    static Optional<List<Map<String, Object>>> takeOverSets(
            KubernetesObject live, List<Map<String, Object>> fieldSets) {
        Map<String, Object> taken = union(fieldSets);
        var rewritten = new ArrayList<Map<String, Object>>();
        for (JsonView entry : entries(live)) {
            var copy = new LinkedHashMap<>(entry.fields());
            Map<String, Object> owned = entry.at(FIELD_SET).fields();
            if (isStewards(entry)) {
                copy.put(FIELD_SET, union(List.of(owned, taken)));
            } else if (!entry.has("subresource")) {
                copy.put(FIELD_SET, difference(owned, taken));
            }
            rewritten.add(copy);
        }
        boolean changes = !rewritten.equals(live.at("metadata", "managedFields").value());
        return Optional.<List<Map<String, Object>>>of(rewritten)
                .filter(_ -> changes && entries(live).stream().anyMatch(ManagedFields::isStewards));
    }

    /** Returns the object with an entry for Steward, to which fields can be handed. */
    static KubernetesObject withEntryOfSteward(KubernetesObject live) {
        if (entries(live).stream().anyMatch(ManagedFields::isStewards)) {
            return live;
        }
        Map<String, Object> own = Map.of(
                "manager",
                StewardLabels.STEWARD,
                "operation",
                APPLY,
                "apiVersion",
                live.apiVersion(),
                "fieldsType",
                "FieldsV1",
                FIELD_SET,
                Map.of());
        return live.with(
                Stream.concat(entries(live).stream().map(JsonView::fields), Stream.of(own))
                        .toList(),
                "metadata",
                "managedFields");
    }

    private static Map<String, Object> fieldSetOf(List<String> path) {
        return path.isEmpty() ? Map.of() : Map.of("f:" + path.getFirst(), fieldSetOf(path.subList(1, path.size())));
    }

    private static Map<String, Object> under(Map<String, Object> fields, List<String> path) {
        if (path.isEmpty()) {
            return fields;
        }
        var found = new LinkedHashMap<String, Object>();
        fields.forEach((key, child) -> {
            boolean isItem = key.startsWith("k:");
            if (isItem || key.equals("f:" + path.getFirst())) {
                var below = under(new JsonView(child).fields(), isItem ? path : path.subList(1, path.size()));
                if (!below.isEmpty()) {
                    found.put(key, below);
                }
            }
        });
        return found;
    }

    private static Map<String, Object> union(List<Map<String, Object>> fieldSets) {
        var members = new LinkedHashMap<String, List<Map<String, Object>>>();
        fieldSets.forEach(fieldSet -> fieldSet.forEach((key, child) ->
                members.computeIfAbsent(key, _ -> new ArrayList<>()).add(new JsonView(child).fields())));
        var all = new LinkedHashMap<String, Object>();
        members.forEach((key, children) -> all.put(key, union(children)));
        return all;
    }

    private static Map<String, Object> difference(Map<String, Object> fields, Map<String, Object> taken) {
        var left = new LinkedHashMap<>(fields);
        taken.forEach((key, below) -> left.computeIfPresent(key, (_, child) -> {
            var rest = difference(new JsonView(child).fields(), new JsonView(below).fields());
            return rest.isEmpty() ? null : rest;
        }));
        return left;
    }

    private static List<JsonView> entries(KubernetesObject object) {
        return object.at("metadata").each("managedFields").toList();
    }

    private static boolean isForeign(JsonView entry) {
        return entry.has(FIELD_SET)
                && !isStewards(entry)
                && !entry.is(EDITOR, "manager")
                && !entry.is("status", "subresource");
    }

    private static boolean isStewards(JsonView entry) {
        return entry.is(StewardLabels.STEWARD, "manager");
    }
}
