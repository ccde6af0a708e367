package dev.steward.undertaker.model;

import dev.steward.events.value.Resource;

/** A blocker before it has a time. */
public record Obstacle(String kind, String name, String reason) {
    Resource resource() {
        return new Resource(kind, name);
    }
}
