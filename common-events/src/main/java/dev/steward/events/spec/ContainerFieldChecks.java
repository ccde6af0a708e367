package dev.steward.events.spec;

import dev.steward.events.InvalidEventException;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Catches common mistakes in a container's resources and probes. They pass through to Kubernetes, which checks the
 * rest.
 */
final class ContainerFieldChecks {
    private static final List<String> QUANTITY_FIELDS = List.of("requests", "limits");
    private static final List<String> RESOURCE_FIELDS = List.of("requests", "limits", "claims");
    private static final List<String> PROBE_HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc");
    private static final List<String> PROBE_FIELDS = Stream.concat(
                    PROBE_HANDLERS.stream(),
                    Stream.of(
                            "initialDelaySeconds",
                            "timeoutSeconds",
                            "periodSeconds",
                            "successThreshold",
                            "failureThreshold",
                            "terminationGracePeriodSeconds"))
            .toList();
    private static final Pattern WHOLE_NUMBER = Pattern.compile("([0-9]{1,9})(\\.0)?");

    private ContainerFieldChecks() {}

    static Map<String, Object> resources(@Nullable Map<String, Object> given) {
        Map<String, Object> resources = FreeFormJson.copy("resources", given);
        Require.knownFields("resources", resources.keySet(), RESOURCE_FIELDS);
        for (String kind : QUANTITY_FIELDS) {
            String field = "resources." + kind;
            if (!(resources.getOrDefault(kind, Map.of()) instanceof Map<?, ?> amounts)) {
                throw new InvalidEventException(field, "must be an object");
            }
            amounts.forEach(
                    (name, amount) -> NameValidationPattern.QUANTITY.check(field + "." + name, String.valueOf(amount)));
        }
        return resources;
    }

    static Map<String, Object> probe(String field, @Nullable Map<String, Object> given) {
        Map<String, Object> probe = FreeFormJson.copy(field, given);
        Require.knownFields(field, probe.keySet(), PROBE_FIELDS);
        Require.that(
                probe.isEmpty()
                        || PROBE_HANDLERS.stream().filter(probe::containsKey).count() == 1,
                field,
                "needs exactly one of " + String.join(", ", PROBE_HANDLERS));
        return FreeFormJson.copy(field, withWholeNumbers(probe));
    }

    /**
     * Turns {@code "80"} and {@code 80.0} into {@code 80}. Kubernetes would take a quoted port for a port's name, and
     * refuses a count that is not a plain integer.
     */
    private static Map<Object, Object> withWholeNumbers(Map<?, ?> fields) {
        Map<Object, Object> copy = new LinkedHashMap<>(fields);
        copy.replaceAll((name, value) -> {
            if (value instanceof Map<?, ?> handler) {
                return withWholeNumbers(handler);
            }
            Matcher whole = WHOLE_NUMBER.matcher(value.toString());
            boolean numeric = name.equals("port") || PROBE_FIELDS.contains(name.toString());
            return numeric && whole.matches() ? Integer.valueOf(whole.group(1)) : value;
        });
        return copy;
    }
}
