package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Rewrites an object's {@code managedFields}. A server-side apply removes only the fields that earlier applies of the
 * same manager own, so any other field that has to go is first handed to that manager.
 */
final class FieldManagers {
    private static final String APPLY = "Apply";
    private static final String FIELD_SET = "fieldsV1";

    private FieldManagers() {}

    /** Keeps the managers' names and operations, and drops their field sets, which are as large as the object. */
    static KubernetesObject withoutFieldSets(KubernetesObject object) {
        List<Map<String, String>> headers = entries(object).stream()
                .map(entry -> Map.of(
                        "manager", entry.text("manager").orElse(""),
                        "operation", entry.text("operation").orElse("")))
                .toList();
        return object.with(headers.isEmpty() ? null : headers, "metadata", "managedFields");
    }

    /**
     * The server records a create apart from later applies, even under one manager's name. Returns the JSON Patch that
     * hands the fields of Steward's create to its applies, unless that has been done.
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
     * Returns the entries with Steward as the owner of these fields and of all beside them, whoever set it. A path passes
     * through every item of a list. Returns nothing if Steward owns all that already.
     */
    static Optional<List<Map<String, Object>>> takeOver(KubernetesObject live, List<List<String>> paths) {
        Map<String, Object> taken = Map.of();
        for (List<String> path : paths) {
            // A default that the server filled in, such as a strategy's rollingUpdate, is in nobody's entry.
            if (live.at().has(path.toArray(String[]::new))) {
                taken = union(taken, fieldSetOf(path));
            }
            for (JsonView entry : entries(live)) {
                if (!entry.has("subresource")) {
                    taken = union(taken, under(entry.at(FIELD_SET).fields(), path.subList(0, path.size() - 1)));
                }
            }
        }
        var rewritten = new ArrayList<Map<String, Object>>();
        for (JsonView entry : entries(live)) {
            var copy = new LinkedHashMap<>(entry.fields());
            Map<String, Object> owned = entry.at(FIELD_SET).fields();
            if (isStewards(entry)) {
                copy.put(FIELD_SET, union(owned, taken));
            } else if (!entry.has("subresource")) {
                copy.put(FIELD_SET, difference(owned, taken));
            }
            rewritten.add(copy);
        }
        boolean changes = !rewritten.equals(live.at("metadata", "managedFields").value());
        return Optional.<List<Map<String, Object>>>of(rewritten)
                .filter(_ -> changes && entries(live).stream().anyMatch(FieldManagers::isStewards));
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

    private static Map<String, Object> union(Map<String, Object> one, Map<String, Object> other) {
        var all = new LinkedHashMap<>(one);
        other.forEach((key, child) -> all.merge(
                key, child, (left, right) -> union(new JsonView(left).fields(), new JsonView(right).fields())));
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

    private static boolean isStewards(JsonView entry) {
        return entry.is(Labels.STEWARD, "manager");
    }
}
