package dev.steward.provisioner.kinds;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Storage that an object asks for: one claim, or one for each pod of a StatefulSet.
 *
 * @param storage the name that messages show
 * @param claimName the claim's name or, with {@code perPod}, the claims' names without their ordinals
 * @param size in bytes
 */
public record VolumeClaimTemplate(
        String storage,
        String claimName,
        boolean perPod,
        BigDecimal size,
        String sizeAsStated,
        @Nullable String storageClass,
        List<String> accessModes,
        String volumeMode) {
    /** A label with the name of the short form's {@code storage}. */
    public static final String STORAGE = "steward/storage";

    /** A stated claim's size in its manifest. Its request may be higher, because others may grow it too. */
    private static final String STATED_SIZE = "steward/stated-size";

    /** The other fields copy, or bind to, a volume that exists and may be another application's. */
    private static final Set<String> HARMLESS_FIELDS =
            Set.of("accessModes", "resources", "storageClassName", "volumeMode", "volumeAttributesClassName");

    /** Returns the fields of a claim's {@code spec} that no sender may set. */
    public static Stream<String> forbiddenFields(JsonView spec) {
        return spec.each()
                .flatMap(one ->
                        one.fieldNames().filter(field -> !HARMLESS_FIELDS.contains(field) && !one.is("", field)));
    }

    /** Returns the {@link #key()} of each template that would make a claim of this name. */
    public static List<String> keysOfClaim(String name) {
        return StatefulSetOrdinals.of(name) == StatefulSetOrdinals.NONE
                ? List.of(name)
                : List.of(name, StatefulSetOrdinals.stem(name) + "-*");
    }

    public String key() {
        return perPod ? claimName + "-*" : claimName;
    }

    /** Returns the first field, other than the size, in which the other template differs from what this one asks for. */
    public Optional<String> contradictedBy(VolumeClaimTemplate other) {
        // An admission policy may fill in a class that the specification leaves open.
        if (storageClass != null && !storageClass.equals(other.storageClass)) {
            return Optional.of("storageClass");
        }
        if (!Set.copyOf(accessModes).equals(Set.copyOf(other.accessModes))) {
            return Optional.of("accessMode");
        }
        return volumeMode.equals(other.volumeMode) ? Optional.empty() : Optional.of("volumeMode");
    }

    VolumeClaimTemplate with(String otherSize, @Nullable String otherClass) {
        return new VolumeClaimTemplate(
                storage, claimName, perPod, bytes(otherSize), otherSize, otherClass, accessModes, volumeMode);
    }

    static VolumeClaimTemplate ofStatefulSet(KubernetesObject template, String statefulSet) {
        return of(
                template.label(STORAGE).orElse(template.name()),
                template.name() + "-" + statefulSet,
                true,
                requested(template),
                template);
    }

    public static VolumeClaimTemplate ofClaim(KubernetesObject claim) {
        return of(
                claim.name(), claim.name(), false, claim.annotation(STATED_SIZE).orElse(requested(claim)), claim);
    }

    static KubernetesObject rememberingSize(KubernetesObject claim) {
        return claim.with(requested(claim), "metadata", "annotations", STATED_SIZE);
    }

    private static String requested(KubernetesObject claim) {
        return claim.at("spec").text("resources", "requests", "storage").orElse("0");
    }

    private static VolumeClaimTemplate of(
            String storage, String claimName, boolean perPod, String size, KubernetesObject claim) {
        JsonView spec = claim.at("spec");
        return new VolumeClaimTemplate(
                storage,
                claimName,
                perPod,
                bytes(size),
                size,
                spec.text("storageClassName").orElse(null),
                spec.each("accessModes").flatMap(mode -> mode.text().stream()).toList(),
                spec.text("volumeMode").orElse("Filesystem"));
    }

    /** Returns a quantity in whole bytes, or zero if the text is no quantity. */
    public static BigDecimal bytes(@Nullable Object quantity) {
        return ResourceMatcher.quantity(quantity).orElse(BigDecimal.ZERO).setScale(0, RoundingMode.CEILING);
    }
}
