package dev.steward.undertaker.model;

import static java.util.stream.Collectors.toSet;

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

    static Remains of(Sighting seen) {
        return new Remains(
                seen.isActive(),
                seen.going().stream().map(Item::resource).toList(),
                seen.staying().stream().map(Item::resource).toList());
    }

    Set<String> volumes() {
        return Stream.concat(going.stream(), staying.stream())
                .filter(object -> object.kind().equals("PersistentVolume"))
                .map(Resource::name)
                .collect(toSet());
    }
}
