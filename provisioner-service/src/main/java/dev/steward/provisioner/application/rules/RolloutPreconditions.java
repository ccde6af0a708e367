package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.application.render.ShortFormRenderer;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks what must hold before a specification is written. */
final class RolloutPreconditions {
    private RolloutPreconditions() {}

    static Optional<Condition> firstFailed(
            DesiredApplication desired, Specification specification, ObservedApplication observed) {
        return VolumeClaimTemplateRules.claimBeingDeleted(observed)
                .or(() -> ApplicationSizeLimits.exceeded(observed))
                .or(() -> reservedName(observed))
                .or(() -> oldCharm(specification))
                .or(() -> distrust(desired, specification))
                .or(() -> new WorkloadIsolationRules(desired, specification, observed).firstBroken())
                .or(() -> statedTwice(desired, specification))
                .or(() -> nameTaken(observed))
                .or(() -> awaitDeletion(observed))
                .or(() -> unchangeable(observed))
                .or(() -> RetainedPvcMismatchDetector.unusable(observed))
                .or(() -> observed.obstacles().stream().findFirst())
                .or(() -> missingForUnits(observed)
                        .filter(_ -> specification.objects().isEmpty()));
    }

    /** Finds a change to an immutable field. */
    static Optional<Condition> unchangeable(ObservedApplication observed) {
        return observed.objects().stream()
                .filter(object -> object.isDesired() && object.state().isWritable())
                .flatMap(object -> object
                        .kind()
                        .immutableChange(object.manifest(), requireNonNull(object.live()))
                        .map(field -> Condition.blocked(Reason.FIELD_IMMUTABLE, field + " cannot change")
                                .about(object.ref()))
                        .or(() -> VolumeClaimTemplateRules.conflict(object, observed))
                        .stream())
                .findFirst();
    }

    private static Optional<Condition> reservedName(ObservedApplication observed) {
        Set<ObjectRef> own = Set.of(
                ResourceType.SECRET.ref(ResourceNames.configSecret(observed.name())),
                JobHistoryConfigMap.ref(observed.name()));
        return observed.objects().stream()
                .filter(object -> object.isDesired() && !own.contains(object.ref()))
                .flatMap(object -> object.kind().reservedBecause(object.ref().name()).stream()
                        .map(harm -> Condition.blocked(
                                        Reason.NAME_RESERVED, "no application may have it, because " + harm)
                                .about(object.ref())))
                .findFirst();
    }

    private static Optional<Condition> oldCharm(Specification specification) {
        return specification.charmFormat() == 1
                ? Optional.of(Condition.waiting(Reason.CHARM_FORMAT, "Waiting for an upgrade to charmFormat 2"))
                : Optional.empty();
    }

    private static Optional<Condition> distrust(DesiredApplication desired, Specification specification) {
        return specification.trust() && !desired.isTrusted()
                ? Optional.of(Condition.blocked(
                        Reason.TRUST_NOT_ALLOWED,
                        "trust: the model is not in the setting " + OperatorPolicy.TRUST_SETTING))
                : Optional.empty();
    }

    private static Optional<Condition> statedTwice(DesiredApplication desired, Specification specification) {
        if (specification.objects().isEmpty()) {
            return Optional.empty();
        }
        var stewards = new HashSet<>(List.of(
                ResourceType.SECRET.ref(ResourceNames.configSecret(desired.name())),
                JobHistoryConfigMap.ref(desired.name())));
        if (specification.hasUnits()) {
            ShortFormRenderer.identities(desired).forEach(object -> stewards.add(object.ref()));
        }
        return specification.objects().stream()
                .map(KubernetesObject::ref)
                .filter(stewards::contains)
                .findFirst()
                .map(ref -> Condition.blocked(
                                Reason.NAME_RESERVED,
                                "Steward keeps this name for an object that it makes for the application; rename yours")
                        .about(ref));
    }

    private static Optional<Condition> nameTaken(ObservedApplication observed) {
        Set<ObjectRef> inherited =
                observed.legacy().stream().map(KubernetesObject::ref).collect(toSet());
        return desiredIn(ObjectSyncState.FOREIGN, observed)
                .filter(object -> !inherited.contains(object.ref()))
                .findFirst()
                .map(object -> Condition.blocked(
                                Reason.NAME_TAKEN,
                                observed.adoption().describeNamesake(requireNonNull(object.live()), object.manifest()))
                        .about(object.ref())
                        .polled());
    }

    private static Optional<Condition> awaitDeletion(ObservedApplication observed) {
        return desiredIn(ObjectSyncState.TERMINATING, observed)
                .findFirst()
                .map(object -> Condition.waiting(Reason.OBJECTS_REMAIN, "it is being deleted, and will be made again")
                        .about(object.ref()));
    }

    /**
     * Waits for the Secrets that units refer to. An application with {@code objects} does not wait, because one of
     * those may make the Secret.
     */
    private static Optional<Condition> missingForUnits(ObservedApplication observed) {
        return observed.unitWorkload()
                .flatMap(workload -> observed.firstMissing(workload, SecretOrConfigMapReference.Need.REQUIRED))
                .map(reference -> PodDiagnosis.missing(reference, "Waiting for "));
    }

    private static Stream<ObservedObject> desiredIn(ObjectSyncState state, ObservedApplication observed) {
        return observed.objects().stream().filter(object -> object.isDesired() && object.state() == state);
    }
}
