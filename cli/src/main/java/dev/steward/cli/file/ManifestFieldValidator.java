package dev.steward.cli.file;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.spec.JsonView;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Compares an object of a built-in kind with Fabric8's model of it. A wrong type is a fault. An unknown field is only a
 * notice, because the cluster may be newer than the model. No finding quotes a value.
 */
final class ManifestFieldValidator {
    private static final ClassValue<Map<String, Type>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Type> computeValue(Class<?> model) {
            return Stream.of(model.getDeclaredFields())
                    .filter(field -> field.isAnnotationPresent(JsonProperty.class))
                    .collect(toMap(
                            field -> field.getAnnotation(JsonProperty.class).value(),
                            Field::getGenericType,
                            (first, _) -> first,
                            TreeMap::new));
        }
    };

    private final ParsedManifest manifest;
    private final boolean strict;
    private final List<ParsedCliInput> findings = new ArrayList<>();

    private ManifestFieldValidator(ParsedManifest manifest, boolean strict) {
        this.manifest = manifest;
        this.strict = strict;
    }

    /** Returns the faults and notices. With {@code strict}, an unknown field that looks like a typo is a fault. */
    static List<ParsedCliInput> of(ParsedManifest manifest, boolean strict) {
        var check = new ManifestFieldValidator(manifest, strict);
        BuiltInKubernetesKinds.modelOf(manifest.object())
                .ifPresent(model ->
                        check.fields("", manifest.object().without("status").json(), FIELDS.get(model)));
        return check.findings;
    }

    private void fields(String prefix, Map<String, Object> given, Map<String, Type> known) {
        given.forEach((name, value) -> {
            Type type = known.get(name);
            if (type == null) {
                unknown(prefix + name, name, known.keySet());
            } else {
                value(prefix + name, value, type);
            }
        });
    }

    private void value(String path, Object value, Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType().equals(List.class)) {
                items(path, value, arguments[0]);
            } else if (isObject(path, value)) {
                new JsonView(value).fields().forEach((key, entry) -> value(path + "." + key, entry, arguments[1]));
            }
        } else if (type.equals(String.class)) {
            boolean scalar = value instanceof Number || value instanceof Boolean;
            require(value instanceof String, path, scalar ? "text; put it in quotes" : "text");
        } else if (type.equals(Boolean.class)) {
            require(value instanceof Boolean, path, "true or false, without quotes");
        } else if (type.equals(Integer.class) || type.equals(Long.class)) {
            require(value instanceof Integer || value instanceof Long, path, "a whole number, without quotes");
        } else if (type.equals(IntOrString.class)) {
            require(value instanceof Integer || value instanceof String, path, "a whole number or text");
        } else if (type.equals(Quantity.class)) {
            require(value instanceof Number || isQuantity(value), path, NameValidationPattern.QUANTITY.expected());
        } else if (type instanceof Class<?> model && !FIELDS.get(model).isEmpty() && isObject(path, value)) {
            fields(path + ".", new JsonView(value).fields(), FIELDS.get(model));
        }
    }

    private void items(String path, Object value, Type itemType) {
        require(value instanceof List<?>, path, "a list");
        if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                value(path + "[" + i + "]", items.get(i), itemType);
            }
        }
    }

    private boolean isObject(String path, Object value) {
        require(value instanceof Map<?, ?>, path, "an object with fields");
        return value instanceof Map<?, ?>;
    }

    /** Accepts a negative quantity too, because an autoscaler's target may be one. */
    private static boolean isQuantity(Object value) {
        return value instanceof String text
                && NameValidationPattern.QUANTITY
                        .pattern()
                        .matcher(text.strip().replaceFirst("^-", ""))
                        .matches();
    }

    private void require(boolean holds, String path, String expected) {
        if (!holds) {
            findings.add(manifest.fault(path, "must be " + expected));
        }
    }

    private void unknown(String path, String name, Set<String> known) {
        Optional<String> meant =
                known.stream().filter(field -> isTypo(name, field)).findFirst();
        String problem = "is not a known field of " + manifest.object().kind()
                + meant.map(field -> "; did you mean " + field + "?")
                        .orElse(". Check its spelling and indentation, unless it is newer than this client.");
        findings.add(
                strict && meant.isPresent()
                        ? manifest.fault(path, problem)
                        : manifest.notice(path, path + ": " + problem));
    }

    /** Returns whether the names differ only in case, in one letter, or in the order of two neighbouring letters. */
    private static boolean isTypo(String typed, String known) {
        String left = typed.toLowerCase(Locale.ROOT);
        String right = known.toLowerCase(Locale.ROOT);
        int same = 0;
        while (same < Math.min(left.length(), right.length()) && left.charAt(same) == right.charAt(same)) {
            same++;
        }
        left = left.substring(same);
        right = right.substring(same);
        if (left.isEmpty() || right.isEmpty()) {
            return left.length() + right.length() <= 1;
        }
        return left.substring(1).equals(right.substring(1))
                || left.substring(1).equals(right)
                || right.substring(1).equals(left)
                || (left.length() > 1 && right.equals("" + left.charAt(1) + left.charAt(0) + left.substring(2)));
    }
}
