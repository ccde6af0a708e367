package dev.steward.provisioner.application.rules;

import static java.util.Comparator.comparingInt;

import dev.steward.provisioner.kinds.ClaimTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An application's claims, by ordinal and name. */
public final class ObservedClaims {
    private final List<ObservedClaim> all;
    private final Map<String, List<ObservedClaim>> byKey = new HashMap<>();

    public ObservedClaims(List<ObservedClaim> claims) {
        this.all = claims.stream()
                .sorted(comparingInt(ObservedClaim::ordinal).thenComparing(ObservedClaim::name))
                .toList();
        for (ObservedClaim claim : all) {
            ClaimTemplate.keysOfClaim(claim.name())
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

    List<ObservedClaim> of(ClaimTemplate template) {
        return byKey.getOrDefault(template.key(), List.of());
    }
}
