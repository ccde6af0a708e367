package dev.steward.events.spec;

import dev.steward.events.InvalidEventException;
import dev.steward.events.check.Require;
import dev.steward.events.check.Syntax;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Catches the common slips in the parts of a container that pass through to Kubernetes, which judges the rest. */
final class KubernetesShapes {
    private static final List<String> AMOUNTS = List.of("requests", "limits");
    private static final List<String> RESOURCE_FIELDS = List.of("requests", "limits", "claims");
    private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc");
    private static final List<String> PROBE_FIELDS = Stream.concat(
                    HANDLERS.stream(),
                    Stream.of(
                            "initialDelaySeconds",
                            "timeoutSeconds",
                            "periodSeconds",
                            "successThreshold",
                            "failureThreshold",
                            "terminationGracePeriodSeconds"))
            .toList();

    private KubernetesShapes() {}

    static Map<String, Object> resources(@Nullable Map<String, Object> given) {
        Map<String, Object> resources = FreeForm.copy("resources", given);
        Require.knownFields("resources", resources.keySet(), RESOURCE_FIELDS);
        for (String kind : AMOUNTS) {
            String field = "resources." + kind;
            if (!(resources.getOrDefault(kind, Map.of()) instanceof Map<?, ?> amounts)) {
                throw new InvalidEventException(field, "must be an object");
            }
            amounts.forEach((name, amount) -> Syntax.QUANTITY.check(field + "." + name, String.valueOf(amount)));
        }
        return resources;
    }

    static Map<String, Object> probe(String field, @Nullable Map<String, Object> given) {
        Map<String, Object> probe = FreeForm.copy(field, given);
        Require.knownFields(field, probe.keySet(), PROBE_FIELDS);
        Require.that(
                probe.isEmpty() || HANDLERS.stream().filter(probe::containsKey).count() == 1,
                field,
                "needs exactly one of " + String.join(", ", HANDLERS));
        return probe;
    }
}
