package dev.steward.provisioner.application.rules;

import dev.steward.events.check.ImmutableCopy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The volume that each of an application's claims was bound to. The names of these components are the stored format.
 *
 * @param bindings by the claim's name; a deleted claim's entry stays, so that an empty claim of the same name is noticed
 * @param lost for each claim that has been replaced, the volume that had its data
 */
public record PvcBindingHistory(Map<String, Binding> bindings, Map<String, String> lost) {
    static final PvcBindingHistory NONE = new PvcBindingHistory(Map.of(), Map.of());

    /**
     * What a claim was last bound to.
     *
     * @param volume empty while the claim that replaced a bound one is not bound itself
     * @param resourceVersion the claim's; an older one comes from a cache that lags, and says nothing
     */
    public record Binding(String volume, long resourceVersion) {}

    public PvcBindingHistory {
        bindings = ImmutableCopy.sorted(bindings);
        lost = ImmutableCopy.sorted(lost);
    }

    /** A loss ends early if someone has saved the volume and bound it to the claim again. */
    PvcBindingHistory observing(ObservedClaims claims) {
        var nextBindings = new HashMap<>(bindings);
        var nextLost = new HashMap<>(lost);
        for (ObservedClaim claim : claims.withBorrowed()) {
            Binding known = bindings.get(claim.name());
            String volume = claim.volume().orElse("");
            if (volume.equals(known == null ? "" : known.volume())) {
                continue;
            }
            long version = Long.parseLong(claim.live().resourceVersion());
            if (known != null && version < known.resourceVersion()) {
                continue;
            }
            nextBindings.put(claim.name(), new Binding(volume, version));
            if (known != null && !known.volume().isEmpty()) {
                nextLost.putIfAbsent(claim.name(), known.volume());
            }
            nextLost.remove(claim.name(), volume);
        }
        return new PvcBindingHistory(nextBindings, nextLost);
    }

    PvcBindingHistory withoutLosses() {
        return new PvcBindingHistory(bindings, Map.of());
    }

    Optional<String> describeLosses() {
        List<String> claims = lost.entrySet().stream()
                .map(claim -> claim.getKey() + " (it had the PersistentVolume " + claim.getValue() + ")")
                .toList();
        return claims.isEmpty()
                ? Optional.empty()
                : Optional.of("These claims were deleted and have been made again without their data: "
                        + StatusMessagePhrases.listed(claims));
    }
}
