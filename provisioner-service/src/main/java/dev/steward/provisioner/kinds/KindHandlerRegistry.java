package dev.steward.provisioner.kinds;

import static java.util.stream.Collectors.toMap;

import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The kinds that have a class of their own. */
public final class KindHandlerRegistry {
    private final Map<String, KindHandler> byName;

    public KindHandlerRegistry(List<KindHandler> kinds) {
        this.byName = kinds.stream().collect(toMap(kind -> kind.type().kind(), Function.identity()));
    }

    public KindHandler of(ResourceType type) {
        return Optional.ofNullable(byName.get(type.kind()))
                .filter(kind -> kind.type().group().equals(type.group()))
                .orElseGet(() -> new KindHandler(type, ApplyOrder.OTHER));
    }

    /** Returns the class for an entry of the allowed kinds, which is {@code Kind} or {@code Kind.group}. */
    public Optional<KindHandler> withClass(String entry) {
        String[] parts = entry.split("\\.", 2);
        return Optional.ofNullable(byName.get(parts[0]))
                .filter(kind -> parts.length == 1 || kind.type().group().equals(parts[1]));
    }

    /** Adds the group to an entry that names a class, so that {@code Service} allows no other group's Service. */
    public String qualify(String entry) {
        return withClass(entry)
                .map(kind -> kind.type().kind() + "." + kind.type().group())
                .orElse(entry);
    }
}
