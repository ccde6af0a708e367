package dev.steward.provisioner.application.rules;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;

import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** An application's claims, by ordinal and name. */
public final class ObservedClaims {
    private final List<ObservedClaim> all;
    private final Map<String, ObservedClaim> borrowed;
    private final Map<String, List<ObservedClaim>> byKey = new HashMap<>();

    public ObservedClaims(List<ObservedClaim> claims) {
        this(claims, List.of());
    }

    /** @param borrowed claims that its pods mount but someone else has made, for example to restore a volume */
    public ObservedClaims(List<ObservedClaim> claims, List<ObservedClaim> borrowed) {
        this.borrowed = borrowed.stream().collect(toMap(ObservedClaim::name, Function.identity()));
        this.all = claims.stream()
                .sorted(comparingInt(ObservedClaim::ordinal).thenComparing(ObservedClaim::name))
                .toList();
        for (ObservedClaim claim : all) {
            VolumeClaimTemplate.keysOfClaim(claim.name())
                    .forEach(key ->
                            byKey.computeIfAbsent(key, _ -> new ArrayList<>()).add(claim));
        }
    }

    public List<ObservedClaim> all() {
        return all;
    }

    public Optional<ObservedClaim> named(String name) {
        return byKey.getOrDefault(name, List.of()).stream().findFirst();
    }

    Optional<ObservedClaim> namedOrBorrowed(String name) {
        return named(name).or(() -> Optional.ofNullable(borrowed.get(name)));
    }

    List<ObservedClaim> withBorrowed() {
        return Stream.concat(all.stream(), borrowed.values().stream()).toList();
    }

    List<ObservedClaim> of(VolumeClaimTemplate template) {
        return byKey.getOrDefault(template.key(), List.of());
    }
}
