package dev.steward.kubernetes;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads objects, from the server or from a {@link Mirror} of it. */
public interface ClusterView {
    /** An object of a kind that has no namespace. */
    <T extends HasMetadata> Optional<T> get(Class<T> kind, String name);

    <T extends HasMetadata> Optional<T> get(Class<T> kind, ModelName namespace, String name);

    /** The objects that carry all of these labels. */
    <T extends HasMetadata> List<T> list(Class<T> kind, ModelName namespace, Map<String, String> labels);

    /** The namespace of this name, if it is this model's. */
    default Optional<Namespace> namespace(ModelName name, ModelUuid model) {
        return get(Namespace.class, name.value()).filter(namespace -> Labels.areOn(namespace, Labels.of(model)));
    }
}
