package dev.steward.undertaker.model;

import dev.steward.events.value.Resource;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a dying model had in Kubernetes when that last answered.
 *
 * @param active its namespace was there and not being deleted, so it could hold claims
 */
public record Remains(boolean active, List<Resource> going, List<Resource> staying) {
    private static final Set<String> USUAL = Set.of("Namespace", "PersistentVolumeClaim", "PersistentVolume");

    static Remains of(Sighting seen) {
        return new Remains(
                seen.isActive(),
                seen.going().stream().map(Item::resource).toList(),
                seen.staying().stream().map(Item::resource).toList());
    }

    boolean areOnlyNamespaceAndStorage() {
        return Stream.concat(going.stream(), staying.stream()).allMatch(object -> USUAL.contains(object.kind()));
    }
}
