package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.provisioner.kinds.ClaimTemplate;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Reason;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the claims of an earlier deployment that are not what the specification asks for. A pod takes them as they are. */
final class KeptClaims {
    private record Mismatch(ClaimTemplate wanted, ObservedClaim claim, String field) {
        String describe() {
            ClaimTemplate kept = ClaimTemplate.ofClaim(claim.live());
            return claim + " was kept from an earlier deployment, and has the " + field + " " + valueIn(kept)
                    + " where storage " + wanted.storage() + " asks for " + valueIn(wanted);
        }

        private String valueIn(ClaimTemplate template) {
            return switch (field) {
                case "storageClass" -> requireNonNullElse(template.storageClass(), "(none)");
                case "accessMode" -> String.join(" and ", template.accessModes());
                default -> template.volumeMode();
            };
        }
    }

    private KeptClaims() {}

    /** A claim without a volume has no data, and may never get one. Steward deletes no claim unasked, so a person has to. */
    static Optional<Condition> unusable(ObservedApplication observed) {
        List<Mismatch> unbound = mismatches(observed)
                .filter(mismatch -> mismatch.claim().volume().isEmpty())
                .toList();
        if (unbound.isEmpty()) {
            return Optional.empty();
        }
        Set<String> claims = unbound.stream()
                .limit(Messages.NAMED)
                .map(mismatch -> mismatch.claim().name())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        // Kubernetes makes the claim again together with the pod that waits for it.
        Stream<String> pods = observed.allPods()
                .filter(pod -> pod.claims().stream().anyMatch(claims::contains))
                .map(pod -> "pod/" + pod.name());
        return Optional.of(Reason.CLAIM_MISMATCH.because(unbound.getFirst().describe()
                + ". It has no volume and so no data. To have it made again, run: kubectl delete -n "
                + unbound.getFirst().claim().live().namespace() + " --wait=false "
                + Stream.concat(claims.stream().map(name -> "pvc/" + name), pods)
                        .collect(joining(" "))));
    }

    /** A claim with a volume serves as it is. */
    static Optional<String> describeMismatches(ObservedApplication observed) {
        return mismatches(observed)
                .filter(mismatch -> mismatch.claim().volume().isPresent())
                .findFirst()
                .map(mismatch -> mismatch.describe() + ". It is used as it is. To erase its data and get what the"
                        + " specification asks for, remove the application with storage: destroy and deploy it again");
    }

    /** While the StatefulSet itself has the other value, it is the specification that has to wait. */
    private static Stream<Mismatch> mismatches(ObservedApplication observed) {
        return observed.objects().stream()
                .filter(ObservedObject::isDesired)
                .filter(object -> object.state() == SyncState.MISSING
                        || (object.state().isWritable()
                                && StorageRules.conflict(object, observed).isEmpty()))
                .flatMap(object -> object.desiredStorage().stream()
                        .flatMap(wanted -> observed.claims().of(wanted).stream()
                                .filter(claim -> object.isMeantToUse(wanted, claim)
                                        && !claim.live().isTerminating())
                                .flatMap(claim -> wanted
                                        .contradictedBy(ClaimTemplate.ofClaim(claim.live()))
                                        .map(field -> new Mismatch(wanted, claim, field))
                                        .stream())));
    }
}
