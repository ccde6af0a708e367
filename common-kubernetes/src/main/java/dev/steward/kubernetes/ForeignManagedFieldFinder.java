package dev.steward.kubernetes;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Reads from an object's {@code managedFields} what parties other than Steward have set in it. */
public final class ForeignManagedFieldFinder {
    /** Each entry of these maps is a separate field, like an item of a list. */
    private static final Set<FieldPath.Step> MAPS_OF_ENTRIES =
            Set.of(new FieldPath.Field("labels"), new FieldPath.Field("annotations"), new FieldPath.Field("data"));

    /** A field manager's name, and a field that it has changed. */
    public record Edit(String manager, FieldPath field) {}

    /**
     * A field that the manifest does not state.
     *
     * @param fieldSet the part of the manager's entry that is about this field
     * @param isInStatedValue the field is a stated list or map that Kubernetes keeps as one value, such as a
     *     {@code nodeSelector}, and has been added to; no addition to such a value outlasts an apply
     */
    public record Addition(
            String manager, KubernetesFieldValue field, Map<String, Object> fieldSet, boolean isInStatedValue) {}

    private ForeignManagedFieldFinder() {}

    /**
     * Returns who has changed a field. Kubernetes does not record who removes one, so that is known only where a party
     * has put something in its place. The edit is then one of the field's parent.
     */
    public static Optional<Edit> editOf(KubernetesObject live, FieldPath field) {
        return ownerOf(live, field)
                .or(() ->
                        ownerOf(live, field.parent()).filter(_ -> field.steps().size() > 1));
    }

    /**
     * Returns what others have added to the object.
     *
     * @param isWhole says which lists and maps are returned as one field, rather than entry by entry
     */
    public static List<Addition> additions(
            KubernetesObject manifest, KubernetesObject live, Predicate<KubernetesFieldValue> isWhole) {
        var found = new ArrayList<Addition>();
        for (JsonView entry : ManagedFields.foreignEntries(live)) {
            new FieldSetWalker(entry.text("manager").orElse(""), isWhole, found)
                    .children(
                            entry.at(ManagedFields.FIELD_SET),
                            new KubernetesFieldValue(FieldPath.ROOT, live.at()),
                            manifest.at(),
                            UnaryOperator.identity());
        }
        return found;
    }

    /** Returns the part of a field set that is about stated fields. */
    static Map<String, Object> statedPart(JsonView fieldSet, JsonView stated) {
        var statedItems = new ItemIndex(stated);
        var part = new HashMap<String, Object>();
        for (String member : fieldSet.fields().keySet()) {
            JsonView value = member.startsWith("k:")
                    ? statedItems.find(keyOf(member))
                    : member.equals(".") ? stated : stated.at(member.substring(2));
            Map<String, Object> below = statedPart(fieldSet.at(member), value);
            if (value.value() != null
                    && (!below.isEmpty() || fieldSet.at(member).fields().isEmpty())) {
                part.put(member, below);
            }
        }
        return part;
    }

    private static Optional<Edit> ownerOf(KubernetesObject live, FieldPath field) {
        return ManagedFields.foreignEntries(live).reversed().stream()
                .filter(entry -> covers(entry.at(ManagedFields.FIELD_SET), field.steps()))
                .findFirst()
                .map(entry -> new Edit(entry.text("manager").orElse(""), field));
    }

    /** Returns whether the field set owns the path. A field set without members owns its whole value. */
    private static boolean covers(JsonView fieldSet, List<FieldPath.Step> steps) {
        if (fieldSet.value() == null || steps.isEmpty() || fieldSet.fields().isEmpty()) {
            return fieldSet.value() != null;
        }
        List<FieldPath.Step> rest = steps.subList(1, steps.size());
        return switch (steps.getFirst()) {
            case FieldPath.Field(String name) -> covers(fieldSet.at("f:" + name), rest);
            case FieldPath.Item(JsonView item) ->
                fieldSet.fields().keySet().stream()
                        .filter(member -> member.startsWith("k:"))
                        .anyMatch(member -> {
                            JsonView key = keyOf(member);
                            Set<String> names = key.fields().keySet();
                            return identity(key, names).equals(identity(item, names))
                                    && covers(fieldSet.at(member), rest);
                        });
        };
    }

    /** Parses the name of a list item in a field set, which is {@code k:} followed by the item's key fields in JSON. */
    private static JsonView keyOf(String member) {
        return new JsonView(Json.read(member.substring(2), Map.class));
    }

    private static List<String> identity(JsonView item, Set<String> keyFields) {
        return new TreeSet<>(keyFields)
                .stream()
                        .map(name -> item.text(name).orElse(name.equals("protocol") ? "TCP" : ""))
                        .toList();
    }

    /** Goes through one manager's field set, the live object and the manifest together. */
    private record FieldSetWalker(String manager, Predicate<KubernetesFieldValue> isWhole, List<Addition> found) {

        /** @param rooted wraps a part of this field set in its parents, up to the root of the manager's entry */
        void children(
                JsonView fieldSet,
                KubernetesFieldValue live,
                JsonView stated,
                UnaryOperator<Map<String, Object>> rooted) {
            var liveItems = new ItemIndex(live.value());
            var statedItems = new ItemIndex(stated);
            for (String member : fieldSet.fields().keySet()) {
                UnaryOperator<Map<String, Object>> below = part -> rooted.apply(Map.of(member, part));
                if (member.startsWith("f:")) {
                    String name = member.substring(2);
                    visit(fieldSet.at(member), live.field(name), stated.at(name), below);
                } else if (member.startsWith("k:")) {
                    JsonView key = keyOf(member);
                    visit(fieldSet.at(member), live.item(liveItems.find(key)), statedItems.find(key), below);
                }
            }
        }

        private void visit(
                JsonView fieldSet,
                KubernetesFieldValue live,
                JsonView stated,
                UnaryOperator<Map<String, Object>> rooted) {
            if (!live.value().has()) {
                return;
            }
            if (stated.value() == null && (!hasSeparateParts(fieldSet, live) || isWhole.test(live))) {
                found.add(new Addition(manager, live, rooted.apply(fieldSet.fields()), false));
            } else if (fieldSet.fields().isEmpty() && hasMoreThan(stated, live.value())) {
                found.add(new Addition(manager, live, rooted.apply(Map.of()), true));
            } else {
                children(fieldSet, live, stated, rooted);
            }
        }

        private static boolean hasMoreThan(JsonView stated, JsonView live) {
            return (live.value() instanceof Map<?, ?> || live.value() instanceof List<?>)
                    && !ResourceMatcher.includes(stated.value(), live.value());
        }

        /** The member {@code .} says that the manager has made the field itself, and not only some of its parts. */
        private static boolean hasSeparateParts(JsonView fieldSet, KubernetesFieldValue live) {
            return !fieldSet.fields().isEmpty()
                    && (!fieldSet.fields().containsKey(".")
                            || live.value().value() instanceof List<?>
                            || MAPS_OF_ENTRIES.contains(live.path().steps().getLast()));
        }
    }

    /** Finds a list's items by their key fields, in constant time. */
    private static final class ItemIndex {
        private final JsonView list;
        private final Map<Set<String>, Map<List<String>, JsonView>> byKeyFields = new HashMap<>();

        ItemIndex(JsonView list) {
            this.list = list;
        }

        JsonView find(JsonView key) {
            Set<String> names = key.fields().keySet();
            return byKeyFields
                    .computeIfAbsent(names, _ -> {
                        var items = new HashMap<List<String>, JsonView>();
                        list.each().forEach(item -> items.putIfAbsent(identity(item, names), item));
                        return items;
                    })
                    .getOrDefault(identity(key, names), new JsonView(null));
        }
    }
}
