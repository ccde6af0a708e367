package dev.steward.events.spec;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses the Kubernetes objects that no cluster could accept. The provisioner and Kubernetes check the rest. */
public final class KubernetesObjectValidator {
    /** The fields of a Secret that hold its values. */
    public static final List<String> SECRET_VALUES = List.of("data", "stringData");

    private KubernetesObjectValidator() {}

    /** Returns checked, immutable copies. An object of the kind {@code List} is replaced by its items. */
    static List<KubernetesObject> checkedCopy(@Nullable List<KubernetesObject> given) {
        var objects = new ArrayList<KubernetesObject>();
        var refs = new HashSet<ObjectRef>();
        List<KubernetesObject> stated = ImmutableCopy.list(given);
        for (int i = 0; i < stated.size(); i++) {
            String field = "objects[" + i + "]";
            add(
                    field,
                    new KubernetesObject(FreeFormJson.copy(field, stated.get(i).json())),
                    objects,
                    refs);
        }
        Require.atMost("objects", objects, EventLimits.OBJECTS);
        return List.copyOf(objects);
    }

    /** Returns whether this is a Secret with values that its author has not marked as harmless. */
    public static boolean exposesSecret(KubernetesObject object) {
        return object.kind().equalsIgnoreCase("Secret")
                && !object.at("metadata", "annotations").isTrue(KubernetesObject.NOT_SECRET)
                && SECRET_VALUES.stream().map(object::at).anyMatch(KubernetesObjectValidator::holdsValue);
    }

    /** Returns whether the object is a Deployment or a StatefulSet, the two kinds that {@code scale} can mean. */
    static boolean isScalable(KubernetesObject object) {
        return object.ref().is("apps", "Deployment") || object.ref().is("apps", "StatefulSet");
    }

    private static void add(
            String field, KubernetesObject object, List<KubernetesObject> objects, Set<ObjectRef> refs) {
        if (object.kind().equals("List")) {
            List<JsonView> items = object.at().each("items").toList();
            for (int i = 0; i < items.size(); i++) {
                add(
                        field + ".items[" + i + "]",
                        new KubernetesObject(items.get(i).fields()),
                        objects,
                        refs);
            }
            return;
        }
        try {
            check(object);
            if (!refs.add(object.ref())) {
                throw new InvalidEventException("metadata.name", object + " is stated twice");
            }
        } catch (InvalidEventException e) {
            throw e.under(field);
        }
        objects.add(object);
    }

    /**
     * Throws {@link InvalidEventException} for an invalid object. The field's path starts at the object, as in
     * {@code metadata.name}.
     */
    public static void check(KubernetesObject object) {
        if (exposesSecret(object)) {
            throw new InvalidEventException(
                    holdsValue(object.at("data")) ? "data" : "stringData",
                    object + " has values, and topics keep their records for ever. Create it in the namespace yourself"
                            + " or, if they are not secret, annotate it " + KubernetesObject.NOT_SECRET + ": \"true\"");
        }
        NameValidationPattern.API_VERSION.check("apiVersion", text(object, "apiVersion"));
        NameValidationPattern.KIND.check("kind", text(object, "kind"));
        Require.that(
                object.at("metadata").has("name") || !object.at("metadata").has("generateName"),
                "metadata.generateName",
                "cannot replace metadata.name, by which Steward finds the object again");
        NameValidationPattern.OBJECT_NAME.check("metadata.name", text(object, "metadata", "name"));
        Stream.of("labels", "annotations").forEach(field -> requireTexts(object, field));
        Object replicas = object.at("spec", "replicas").value();
        if (replicas != null && isScalable(object)) {
            Require.that(replicas instanceof Integer, "spec.replicas", "must be a whole number, without quotes");
            Require.range("spec.replicas", object.at("spec").number(0, "replicas"), 0, EventLimits.SCALE);
        }
    }

    private static boolean holdsValue(JsonView values) {
        return values.value() instanceof Map<?, ?>
                ? values.fields().keySet().stream().anyMatch(values::has)
                : values.has();
    }

    private static void requireTexts(KubernetesObject object, String field) {
        JsonView entries = object.at("metadata", field);
        Require.that(
                !entries.has() || entries.value() instanceof Map<?, ?>,
                "metadata." + field,
                "must be an object in { }");
        entries.fields().keySet().forEach(key -> text(object, "metadata", field, key));
    }

    private static @Nullable String text(KubernetesObject object, String... path) {
        return switch (object.at(path).value()) {
            case null -> null;
            case String text -> text;
            case Object other ->
                throw new InvalidEventException(
                        String.join(".", path),
                        other instanceof Number || other instanceof Boolean
                                ? "must be text; put it in quotes, as in " + SafeText.quoted(other.toString())
                                : "must be text");
        };
    }
}
