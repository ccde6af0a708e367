package dev.steward.undertaker.cluster;

import dev.steward.undertaker.model.Item;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import java.util.List;
import java.util.stream.Stream;

/** Turns Kubernetes' objects into what the rules know of them. */
final class Items {
    private Items() {}

    static Item of(HasMetadata object) {
        return new Item(
                object.getKind(), object.getMetadata().getName(), object.isMarkedForDeletion(), object.getFinalizers());
    }

    /** A namespace has finalizers in its spec too. Kubernetes' own stands for the contents, which are named themselves. */
    static Item ofNamespace(Namespace namespace) {
        return new Item(
                namespace.getKind(),
                namespace.getMetadata().getName(),
                namespace.isMarkedForDeletion(),
                Stream.concat(namespace.getFinalizers().stream(), namespace.getSpec().getFinalizers().stream())
                        .filter(finalizer -> !finalizer.equals("kubernetes"))
                        .toList());
    }

    static List<Item> of(List<? extends HasMetadata> objects) {
        return objects.stream().map(Items::of).toList();
    }
}
