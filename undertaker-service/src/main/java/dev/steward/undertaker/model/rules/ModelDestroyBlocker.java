package dev.steward.undertaker.model.rules;

import dev.steward.events.value.Resource;

/** Something that is in a model's way. The report adds the time at which it was first seen. */
public record ModelDestroyBlocker(String kind, String name, String reason) {
    Resource resource() {
        return new Resource(kind, name);
    }
}
