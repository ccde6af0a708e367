package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import dev.steward.undertaker.model.rules.KubernetesObjectSummary;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reduces Kubernetes objects to the fields that the undertaker needs. */
final class KubernetesObjectSummaryMapper {
    private static final Set<String> METADATA = Set.of(
            "name",
            "namespace",
            "uid",
            "resourceVersion",
            "labels",
            "finalizers",
            "creationTimestamp",
            "deletionTimestamp");

    private KubernetesObjectSummaryMapper() {}

    static KubernetesObjectSummary of(KubernetesObject object) {
        return new KubernetesObjectSummary(
                object.kind(),
                object.name(),
                object.isTerminating(),
                finalizers(object, "metadata").toList());
    }

    /**
     * A namespace also has finalizers in its spec. The one named {@code kubernetes} is left out, because it only stands
     * for the namespace's contents, which the report names themselves.
     */
    static KubernetesObjectSummary ofNamespace(KubernetesObject namespace) {
        return new KubernetesObjectSummary(
                namespace.kind(),
                namespace.name(),
                namespace.isTerminating(),
                Stream.concat(finalizers(namespace, "metadata"), finalizers(namespace, "spec"))
                        .filter(finalizer -> !finalizer.equals("kubernetes"))
                        .toList());
    }

    static List<KubernetesObjectSummary> of(List<KubernetesObject> objects) {
        return objects.stream().map(KubernetesObjectSummaryMapper::of).toList();
    }

    /**
     * Returns as much of an object as it takes to name it and to delete it.
     *
     * @param fields further ones to keep, such as {@code spec.volumeName}
     */
    static KubernetesObject summary(KubernetesObject object, String... fields) {
        var metadata = new TreeMap<>(object.at("metadata").fields());
        metadata.keySet().retainAll(METADATA);
        KubernetesObject summary = ResourceType.of(object).named(object.name()).with(metadata, "metadata");
        for (String field : fields) {
            String[] path = field.split("\\.", -1);
            summary = summary.with(object.at(path).value(), path);
        }
        return summary;
    }

    private static Stream<String> finalizers(KubernetesObject object, String part) {
        return object.at(part).each("finalizers").flatMap(finalizer -> finalizer.text().stream());
    }
}
