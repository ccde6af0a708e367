package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Secret whose keys get random values once. A value that exists is never changed, whoever has set it. */
record GeneratedSecret(KubernetesObject manifest, List<String> keys) implements GuardRail {
    static GeneratedSecret of(KubernetesObject named, List<String> keys) {
        return new GeneratedSecret(named.with("true", "metadata", "annotations", GuardRailMarkers.GENERATED), keys);
    }

    static boolean isGenerated(KubernetesObject secret) {
        return secret.annotation(GuardRailMarkers.GENERATED).isPresent();
    }

    @Override
    public GuardRailPlan planOwn(@Nullable KubernetesObject live, Lookup lookup, GuardRailHistory history) {
        if (live != null
                && !isGenerated(live)
                && GuardRailMarkers.sourceOf(live).isPresent()) {
            // Any other model may have copied the same values.
            return new GuardRailPlan.Write(
                    new GuardRailWrite.Delete(live),
                    null,
                    ref() + " was a copy. Steward replaces it with generated values");
        }
        List<String> missing = keys.stream()
                .filter(key -> live == null || !live.at("data").fields().containsKey(key))
                .toList();
        if (missing.isEmpty() && live != null && isGenerated(live)) {
            return GuardRailPlan.IN_FORCE;
        }
        Set<String> generated = history.generatedKeysOf(manifest.name());
        List<String> lost = missing.stream().filter(generated::contains).toList();
        return new GuardRailPlan.Write(
                new GuardRailWrite.Generate(manifest, live, missing), null, lost.isEmpty() ? null : describe(lost));
    }

    private String describe(List<String> lost) {
        return ref() + " has lost its key " + lost.getFirst()
                + (lost.size() == 1 ? "" : " and " + (lost.size() - 1) + " more")
                + ". Steward generates new values, and the old ones are gone";
    }
}
