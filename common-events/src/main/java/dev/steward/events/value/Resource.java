package dev.steward.events.value;

import dev.steward.events.SafeText;

/**
 * Something that a model holds, inside Kubernetes or outside.
 *
 * @param kind Its kind, such as {@code volume} or {@code offer}.
 * @param name Its name.
 */
public record Resource(String kind, String name) {
    public Resource {
        kind = SafeText.storable(kind);
        name = SafeText.storable(name);
    }
}
