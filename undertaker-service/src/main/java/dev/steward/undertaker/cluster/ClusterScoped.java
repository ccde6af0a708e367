package dev.steward.undertaker.cluster;

import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * The objects outside a model's namespace that carry its labels.
 *
 * @param shared definitions that have instances, or might have. Deleting one would delete those, whoever's they are.
 */
record ClusterScoped(List<HasMetadata> deletable, List<HasMetadata> shared) {
    static final ClusterScoped NONE = new ClusterScoped(List.of(), List.of());

    static ClusterScoped read(ClusterClient kubernetes, ModelUuid model) {
        var deletable = new ArrayList<HasMetadata>();
        var shared = new ArrayList<HasMetadata>();
        for (HasMetadata object : kubernetes.inventory().clusterScoped(Labels.of(model))) {
            if (object instanceof CustomResourceDefinition definition && !definition.isMarkedForDeletion()) {
                var instances = Permitted.read(() -> kubernetes.inventory().instances(definition));
                instances.stream()
                        .flatMap(List::stream)
                        .filter(it -> it.getMetadata().getNamespace() == null && Labels.areOn(it, Labels.of(model)))
                        .forEach(deletable::add);
                (instances.filter(List::isEmpty).isPresent() ? deletable : shared).add(definition);
            } else {
                deletable.add(object);
            }
        }
        return new ClusterScoped(deletable, shared);
    }

    /** More than one where kinds of different groups have one name. */
    List<HasMetadata> named(Resource resource) {
        return deletable.stream()
                .filter(object -> object.getMetadata().getName().equals(resource.name())
                        && object.getKind().equals(resource.kind()))
                .toList();
    }
}
