package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The application's Service, which exposes every container port.
 *
 * @param type A Kubernetes Service type.
 * @param annotations Annotations for the Service, for example to configure a cloud's load balancer.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Service(@Nullable String type, Map<String, String> annotations) {
    public static final List<String> TYPES = List.of("ClusterIP", "NodePort", "LoadBalancer");

    public Service {
        if (type != null) {
            type = Require.oneOf("type", type, TYPES);
        }
        annotations = ImmutableCopy.map(annotations);
        annotations.keySet().forEach(key -> NameValidationPattern.ANNOTATION.check("annotations", key));
    }
}
