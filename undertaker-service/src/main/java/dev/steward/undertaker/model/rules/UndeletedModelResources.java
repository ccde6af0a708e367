package dev.steward.undertaker.model.rules;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.Resource;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The objects that a dying model had in Kubernetes at the last read.
 *
 * @param namespaceActive whether its namespace existed and was not being deleted, so that it could hold claims
 * @param going the objects that the destroy must see go
 * @param staying the objects that outlive the model
 */
public record UndeletedModelResources(
        @JsonProperty("active") boolean namespaceActive, List<Resource> going, List<Resource> staying) {
    static UndeletedModelResources of(ObservedModel observed) {
        return new UndeletedModelResources(
                observed.hasActiveNamespace(),
                observed.going().stream().map(KubernetesObjectSummary::resource).toList(),
                observed.staying().stream()
                        .map(KubernetesObjectSummary::resource)
                        .toList());
    }

    /** Returns what a model is assumed to have if the cluster has not answered since the destroy began. */
    static UndeletedModelResources presumed(LatestModelEvents events) {
        return new UndeletedModelResources(
                true,
                events.namespaceIs(ModelWorkloads.Namespace.CONFLICT)
                        ? List.of()
                        : List.of(new Resource("Namespace", events.name().value())),
                List.of());
    }

    Set<String> volumes() {
        return Stream.concat(going.stream(), staying.stream())
                .filter(object -> object.kind().equals("PersistentVolume"))
                .map(Resource::name)
                .collect(toSet());
    }
}
