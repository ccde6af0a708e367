package dev.steward.undertaker.model;

import dev.steward.events.value.Resource;
import java.util.List;

/** An object in Kubernetes. */
public record Item(String kind, String name, boolean terminating, List<String> finalizers) {
    public Resource resource() {
        return new Resource(kind, name);
    }

    boolean isHeld() {
        return terminating && !finalizers.isEmpty();
    }

    Obstacle obstacle() {
        if (!isHeld()) {
            return new Obstacle(kind, name, terminating ? "is being deleted" : "is still there");
        }
        String noun = finalizers.size() == 1 ? "finalizer " : "finalizers ";
        return new Obstacle(kind, name, "is held by the " + noun + String.join(", ", finalizers));
    }
}
