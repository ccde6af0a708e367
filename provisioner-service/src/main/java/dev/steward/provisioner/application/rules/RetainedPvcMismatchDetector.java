package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.events.report.Reason;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.RequestedStorageAnnotation;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds claims that were kept from an earlier deployment and differ from the specification. A new pod mounts them unchanged. */
final class RetainedPvcMismatchDetector {
    private record Mismatch(VolumeClaimTemplate wanted, ObservedClaim claim, String field) {
        String describe() {
            VolumeClaimTemplate kept = VolumeClaimTemplate.ofClaim(claim.live());
            return claim + " was made for an earlier specification, and has the " + field + " " + valueIn(kept)
                    + " where storage " + wanted.storage() + " asks for " + valueIn(wanted);
        }

        private String valueIn(VolumeClaimTemplate template) {
            return switch (field) {
                case "storageClass" -> requireNonNullElse(template.storageClass(), "the default");
                case "accessMode" -> String.join(" and ", template.accessModes());
                case "size" -> template.sizeAsStated();
                default -> template.volumeMode();
            };
        }
    }

    private RetainedPvcMismatchDetector() {}

    /**
     * Blocks on a mismatched claim that is unbound, because it may never bind. A person has to delete it, since Steward
     * deletes no claim unasked.
     */
    static Optional<Condition> unusable(ObservedApplication observed) {
        List<Mismatch> unbound = mismatches(observed)
                .filter(mismatch -> mismatch.claim().volume().isEmpty())
                .toList();
        if (unbound.isEmpty()) {
            return Optional.empty();
        }
        Set<String> claims = unbound.stream()
                .limit(StatusMessagePhrases.NAMED)
                .map(mismatch -> mismatch.claim().name())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        // Kubernetes makes the claim again together with the pod that waits for it.
        Stream<String> pods = observed.allPods()
                .filter(pod -> pod.claims().stream().anyMatch(claims::contains))
                .map(pod -> "pod/" + pod.name());
        return Optional.of(Condition.blocked(
                Reason.CLAIM_MISMATCH,
                unbound.getFirst().describe()
                        + ". It has no volume and so no data. To have it made again, run: kubectl delete -n "
                        + unbound.getFirst().claim().live().namespace() + " --wait=false "
                        + Stream.concat(claims.stream().map(name -> "pvc/" + name), pods)
                                .collect(joining(" "))));
    }

    /** Describes the mismatched claims that are bound. They work, so they get only a warning. */
    static Optional<String> describeMismatches(ObservedApplication observed) {
        return mismatches(observed)
                .filter(mismatch -> mismatch.claim().volume().isPresent())
                .findFirst()
                .map(mismatch -> mismatch.describe() + ". It is used as it is. To erase its data and get what the"
                        + " specification asks for, remove the application with storage: destroy and deploy it again");
    }

    private static Stream<Mismatch> mismatches(ObservedApplication observed) {
        return observed.objects().stream()
                .flatMap(object -> object.desiredStorage().stream()
                        .flatMap(wanted -> observed.claims().of(wanted).stream()
                                .filter(claim -> object.isMeantToUse(wanted, claim) && isKept(claim, object))
                                .flatMap(claim ->
                                        differingField(wanted, claim)
                                                .map(field -> new Mismatch(wanted, claim, field))
                                                .stream())));
    }

    /**
     * Returns whether the claim is older than its StatefulSet. A newer one was made from the present template.
     */
    private static boolean isKept(ObservedClaim claim, ObservedObject holder) {
        return !claim.live().isTerminating()
                && holder.ours()
                        .filter(live -> !ResourceType.CLAIM.describes(live.ref()))
                        .map(live -> claim.live().isOlderThan(live))
                        .orElse(true);
    }

    /**
     * A larger size, or a class that the specification no longer names, counts as a difference only while the claim is
     * unbound.
     */
    private static Optional<String> differingField(VolumeClaimTemplate wanted, ObservedClaim claim) {
        VolumeClaimTemplate kept =
                RequestedStorageAnnotation.of(VolumeClaimTemplate.ofClaim(claim.live()), claim.live());
        boolean isUnbound = claim.volume().isEmpty();
        boolean hasUnknownClass =
                wanted.storageClass() == null && claim.warning().contains("\"" + kept.storageClass() + "\" not found");
        return wanted.contradictedBy(kept)
                .or(() -> Optional.of("storageClass").filter(_ -> isUnbound && hasUnknownClass))
                .or(() ->
                        Optional.of("size").filter(_ -> isUnbound && kept.size().compareTo(wanted.size()) > 0));
    }
}
