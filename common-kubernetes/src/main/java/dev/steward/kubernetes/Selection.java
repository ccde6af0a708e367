package dev.steward.kubernetes;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects that one watch follows. */
public record Selection(
        Class<? extends HasMetadata> kind,
        @Nullable ModelName namespace,
        Map<String, String> labels,
        Map<String, String> fields) {
    /** Steward's own, in all models. */
    public static Selection managed(Class<? extends HasMetadata> kind) {
        return new Selection(kind, null, Map.of(Labels.MANAGED_BY, Labels.STEWARD), Map.of());
    }

    /** Anyone's, in one namespace. */
    public static Selection within(ModelName namespace, Class<? extends HasMetadata> kind) {
        return new Selection(kind, namespace, Map.of(), Map.of());
    }

    /** Events carry no labels, so these are about anyone's objects of the kind. */
    public static Selection warningsAbout(Class<? extends HasMetadata> kind) {
        return new Selection(
                Event.class, null, Map.of(), Map.of("type", "Warning", "involvedObject.kind", kind.getSimpleName()));
    }
}
