package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import dev.steward.events.codec.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What Steward puts in force in a model's namespace before any of its pods starts.
 *
 * @param labels The namespace's labels. The prefixes of Kubernetes and of Steward are refused.
 * @param annotations The namespace's annotations. The same prefixes are refused.
 * @param quota The {@code hard} limits of a ResourceQuota, such as {@code requests.cpu} or {@code pods}.
 * @param limits A LimitRange for containers. Each of {@code default}, {@code defaultRequest}, {@code max} and
 *     {@code min} gives a quantity for each resource.
 * @param network Whether the pods of other models are kept out. If it is absent, the operator's default applies, which
 *     is {@code isolated} unless the operator has changed it.
 * @param secrets The Secrets that Steward generates or copies. One that is dropped from the list stays.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record GuardRails(
        Map<String, String> labels,
        Map<String, String> annotations,
        Map<String, String> quota,
        Map<String, Map<String, String>> limits,
        @Nullable ModelNetwork network,
        List<ModelSecret> secrets) {
    public static final List<String> LIMIT_FIELDS = List.of("default", "defaultRequest", "max", "min");

    private static final Pattern RESERVED_KEY = Pattern.compile("(steward|(.*\\.)?(kubernetes|k8s)\\.io)/.*");

    /** States nothing, so only the operator's default for the network applies. */
    public static final GuardRails NONE = new GuardRails(Map.of(), Map.of(), Map.of(), Map.of(), null, List.of());

    public GuardRails {
        labels = metadata("labels", labels);
        labels.forEach((key, value) -> {
            if (!value.isEmpty()) {
                NameValidationPattern.LABEL_VALUE.check("labels." + key, value);
            }
        });
        annotations = metadata("annotations", annotations);
        Require.that(
                annotations.isEmpty() || Json.bytes(annotations) <= EventLimits.ANNOTATION_BYTES,
                "annotations",
                "may have at most " + EventLimits.ANNOTATION_BYTES / 1024 + " KiB in all");
        quota = quantities("quota", quota);
        limits = containerLimits(ImmutableCopy.map(limits));
        secrets = ImmutableCopy.list(secrets);
        Require.atMost("secrets", secrets, EventLimits.SECRETS);
        Require.distinct("secrets", "name", secrets.stream().map(ModelSecret::name));
    }

    private static Map<String, String> metadata(String field, @Nullable Map<String, String> given) {
        Map<String, String> entries = withQualifiedKeys(field, given);
        for (String key : entries.keySet()) {
            Require.that(
                    !RESERVED_KEY.matcher(key).matches(),
                    field,
                    SafeText.quoted(key) + " has a prefix that belongs to Kubernetes or to Steward");
        }
        return entries;
    }

    private static Map<String, Map<String, String>> containerLimits(Map<String, Map<String, String>> given) {
        Require.knownFields("limits", given.keySet(), LIMIT_FIELDS);
        var limits = new TreeMap<>(given);
        limits.replaceAll((field, amounts) -> quantities("limits." + field, amounts));
        limits.values().removeIf(Map::isEmpty);
        return ImmutableCopy.map(limits);
    }

    private static Map<String, String> quantities(String field, @Nullable Map<String, String> given) {
        Map<String, String> amounts = withQualifiedKeys(field, given);
        amounts.forEach((resource, amount) -> NameValidationPattern.QUANTITY.check(field + "." + resource, amount));
        return amounts;
    }

    private static Map<String, String> withQualifiedKeys(String field, @Nullable Map<String, String> given) {
        Map<String, String> entries = ImmutableCopy.sorted(given);
        Require.atMost(field, entries.keySet(), EventLimits.GUARD_RAIL_ENTRIES);
        entries.keySet().forEach(key -> NameValidationPattern.QUALIFIED_NAME.check(field, key));
        return entries;
    }
}
