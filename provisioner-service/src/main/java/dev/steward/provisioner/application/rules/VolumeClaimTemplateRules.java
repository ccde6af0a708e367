package dev.steward.provisioner.application.rules;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.RequestedStorageAnnotation;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Kubernetes fixes a StatefulSet's claim templates when it is made. Only the claims themselves can grow. */
final class VolumeClaimTemplateRules {
    /** A bound claim in use that has less room than its template asks for. */
    private record Shortfall(ObservedObject holder, VolumeClaimTemplate wanted, ObservedClaim claim) {
        boolean needsLargerRequest() {
            return isBelow(claim.requested(), wanted.size());
        }

        /** Steward asked for more than is wanted now, and the volume has not grown. The request can be lowered. */
        boolean needsSmallerRequest() {
            return isBelow(wanted.size(), claim.requested())
                    && claim.requested().compareTo(claim.grownTo(requireNonNull(holder.live()))) == 0;
        }
    }

    private VolumeClaimTemplateRules() {}

    static Optional<Condition> conflict(ObservedObject object, ObservedApplication observed) {
        var deployed = new TreeMap<String, VolumeClaimTemplate>();
        object.liveStorage()
                .forEach(template -> deployed.put(
                        template.storage(), RequestedStorageAnnotation.of(template, requireNonNull(object.live()))));
        for (VolumeClaimTemplate wanted : object.desiredStorage()) {
            VolumeClaimTemplate live = deployed.remove(wanted.storage());
            Optional<String> change =
                    live == null ? Optional.of("it cannot be added") : change(object, wanted, live, observed);
            if (change.isPresent()) {
                return Optional.of(fixed(object, wanted.storage(), change.get()));
            }
        }
        return deployed.keySet().stream().findFirst().map(name -> fixed(object, name, "it cannot be dropped"));
    }

    /** Kubernetes erases a deleted claim's volume once no pod holds it, so Steward replaces or removes no such pod. */
    static Optional<Condition> claimBeingDeleted(ObservedApplication observed) {
        return claimBeingDeleted(observed.allPods(), observed);
    }

    static Optional<Condition> claimBeingDeleted(Stream<ObservedPod> pods, ObservedApplication observed) {
        return pods.filter(pod -> !pod.isTerminating() && !pod.hasEnded() && pod.address() != null)
                .flatMap(pod -> pod.claims().stream()
                        .flatMap(name -> observed.claims().namedOrBorrowed(name).stream())
                        .filter(claim -> claim.live().isTerminating())
                        .map(claim -> Condition.blocked(
                                        Reason.CLAIM_DELETING,
                                        "someone has deleted it, and it goes when the pod " + pod.name()
                                                + " does. To save the data, set the reclaim policy of the PersistentVolume "
                                                + claim.volume().orElse("") + " to Retain. Then delete the pod")
                                .about(claim.live().ref())))
                .findFirst();
    }

    static Optional<ApplicationPlan> resize(ObservedApplication observed) {
        return ApplicationPlan.writeAny(observed.objects().stream()
                .flatMap(object -> shortfalls(object, observed))
                .filter(lack -> lack.needsLargerRequest() ? lack.claim().expandable() : lack.needsSmallerRequest())
                .map(lack -> new ApplicationWriteAction.ResizeClaim(
                        lack.claim().live().ref(),
                        lack.wanted().sizeAsStated(),
                        lack.holder().ref())));
    }

    static Optional<Condition> tooSmall(ObservedObject object, ObservedApplication observed) {
        return shortfalls(object, observed)
                .max(comparing(Shortfall::needsLargerRequest))
                .map(lack -> lack.needsLargerRequest()
                        ? Condition.blocked(
                                        Reason.STORAGE_FIXED,
                                        "storage " + lack.wanted().storage()
                                                + ": size cannot grow, because the class of " + lack.claim()
                                                + " does not allow expansion")
                                .polled()
                        : Condition.waiting(
                                Reason.STORAGE_GROWING,
                                StatusMessagePhrases.explained(
                                        "Waiting for " + lack.claim() + " to grow to "
                                                + lack.wanted().sizeAsStated(),
                                        lack.claim().warning())));
    }

    private static Optional<String> change(
            ObservedObject object, VolumeClaimTemplate wanted, VolumeClaimTemplate live, ObservedApplication observed) {
        Optional<String> field = wanted.contradictedBy(live);
        if (field.isPresent()) {
            return Optional.of(field.get() + " cannot change");
        }
        // A larger size that was requested but never provided does not count as the lower bound.
        boolean shrinks = (wanted.perPod() && isBelow(wanted.size(), live.size()))
                || observed.claims().of(wanted).stream()
                        .map(claim -> claim.grownTo(requireNonNull(object.live()))
                                .max(live.size())
                                .min(claim.capacity()))
                        .anyMatch(reached -> isBelow(wanted.size(), reached));
        return shrinks ? Optional.of("size cannot shrink") : Optional.empty();
    }

    private static Stream<Shortfall> shortfalls(ObservedObject object, ObservedApplication observed) {
        return object.desiredStorage().stream()
                .filter(_ -> object.state().isWritable())
                .flatMap(wanted -> observed.claims().of(wanted).stream()
                        .filter(claim -> object.isMeantToUse(wanted, claim)
                                && claim.isBound()
                                && !claim.live().isTerminating()
                                && isBelow(claim.capacity(), wanted.size()))
                        .map(claim -> new Shortfall(object, wanted, claim)));
    }

    private static Condition fixed(ObservedObject object, String storage, String change) {
        Condition condition = Condition.blocked(
                Reason.STORAGE_FIXED,
                ResourceType.CLAIM.describes(object.ref())
                        ? change
                        : "storage " + storage + ": " + change + " while the application is deployed");
        return object.isStated() ? condition.about(object.ref()) : condition;
    }

    private static boolean isBelow(BigDecimal size, BigDecimal other) {
        return size.compareTo(other) < 0;
    }
}
