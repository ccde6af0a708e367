package dev.steward.provisioner.model.rules;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.SecretKindHandler;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Secret whose type and data are kept equal to those of a Secret in the operator's source namespace.
 *
 * @param sourceNamespace null if the operator has set none
 */
record CopiedSecret(KubernetesObject manifest, @Nullable String sourceNamespace, String sourceName)
        implements GuardRail {
    /** Sees only the keys, so that no digest depends on a value. */
    private static final ResourceMatcher MATCHER = new ResourceMatcher(
            secret -> secret.with(secret.at().fieldNames("data").collect(toMap(key -> key, _ -> true)), "data"),
            List.of());

    @Override
    public GuardRailPlan planOwn(@Nullable KubernetesObject live, Lookup lookup, GuardRailHistory history) {
        if (sourceNamespace == null) {
            return withoutSource(live, "the operator has not set " + GuardRailSettings.SOURCE_SETTING);
        }
        KubernetesObject source =
                lookup.find(ResourceType.SECRET, sourceNamespace, sourceName).orElse(null);
        if (source == null) {
            return withoutSource(
                    live,
                    "the namespace " + sourceNamespace + " (" + GuardRailSettings.SOURCE_SETTING
                            + ") has no such Secret");
        }
        if (SecretKindHandler.tokenAccount(source).isPresent()) {
            return withoutSource(live, "that is a service account's token");
        }
        KubernetesObject copy = manifest.with(
                        GuardRailMarkers.sourceId(sourceNamespace, sourceName),
                        "metadata",
                        "annotations",
                        GuardRailMarkers.COPY_FROM)
                .with(source.at("type").value(), "type")
                .with(source.at("data").value(), "data");
        boolean wasGenerated =
                live == null ? !history.generatedKeysOf(manifest.name()).isEmpty() : GeneratedSecret.isGenerated(live);
        String loss = wasGenerated
                ? ref() + " had generated values. Steward replaces them with a copy of " + sourceName
                : null;
        if (live == null) {
            var create = new GuardRailWrite.Apply(copy, null, MATCHER, List.of());
            return new GuardRailPlan.Write(
                    create, wasGenerated ? null : GuardRailDrift.ofMissing(ref(), history), loss);
        }
        // A Secret's type cannot change, and an apply would leave the generated keys that were added later.
        return wasGenerated || !live.at("type").equals(copy.at("type"))
                ? new GuardRailPlan.Write(new GuardRailWrite.Delete(live), null, loss)
                : keepEqual(copy, live);
    }

    /** Returns whether someone else's Secret is an earlier model's copy of the same source, or has only the source's values. */
    boolean losesNothingOf(KubernetesObject live, Lookup lookup) {
        if (sourceNamespace == null) {
            return false;
        }
        boolean isEarlierCopy = GuardRailMarkers.isGuardRail(live)
                && !GeneratedSecret.isGenerated(live)
                && GuardRailMarkers.sourceOf(live)
                        .equals(Optional.of(GuardRailMarkers.sourceId(sourceNamespace, sourceName)));
        return isEarlierCopy
                || lookup.find(ResourceType.SECRET, sourceNamespace, sourceName)
                        .filter(source -> source.at("data").equals(live.at("data")))
                        .isPresent();
    }

    private static GuardRailPlan keepEqual(KubernetesObject copy, KubernetesObject live) {
        List<FieldPath> changed = Stream.of(copy, live)
                .flatMap(secret -> secret.at().fieldNames("data"))
                .filter(key -> !live.at("data", key).equals(copy.at("data", key)))
                .map(key -> FieldPath.of("data", key))
                .toList();
        if (changed.isEmpty() && MATCHER.matches(copy, live)) {
            return GuardRailPlan.IN_FORCE;
        }
        // A value that nobody else has set differs because the source has changed.
        String repair = changed.stream()
                .filter(field -> ForeignManagedFieldFinder.editOf(live, field)
                        .filter(edit -> edit.field().equals(field))
                        .isPresent())
                .findFirst()
                .map(field -> GuardRailDrift.describe(live, field))
                .orElseGet(() -> GuardRailDrift.ofChanged(copy, live, MATCHER));
        var apply = new GuardRailWrite.Apply(copy, live, MATCHER, GuardRailDrift.additions(copy, live, "data"));
        return new GuardRailPlan.Write(apply, repair, null);
    }

    private GuardRailPlan withoutSource(@Nullable KubernetesObject live, String why) {
        boolean hasCopy = live != null
                && !GeneratedSecret.isGenerated(live)
                && GuardRailMarkers.sourceOf(live)
                        .filter(source -> source.endsWith("/" + sourceName))
                        .isPresent();
        String message = ref() + " cannot be copied from " + sourceName + ", because " + why;
        return hasCopy
                ? new GuardRailPlan.InForce(message + ". The last copy stays")
                : new GuardRailPlan.Wait(Reason.SECRET_MISSING, message);
    }
}
