package dev.steward.undertaker.model.rules;

import dev.steward.events.value.Resource;
import java.util.List;

/** The fields of a Kubernetes object that the rules need. */
public record KubernetesObjectSummary(String kind, String name, boolean terminating, List<String> finalizers) {
    public Resource resource() {
        return new Resource(kind, name);
    }

    boolean isHeldByFinalizers() {
        return terminating && !finalizers.isEmpty();
    }

    ModelDestroyBlocker asBlocker() {
        if (!isHeldByFinalizers()) {
            return new ModelDestroyBlocker(kind, name, terminating ? "is being deleted" : "is still there");
        }
        String noun = finalizers.size() == 1 ? "finalizer " : "finalizers ";
        return new ModelDestroyBlocker(kind, name, "is held by the " + noun + String.join(", ", finalizers));
    }
}
