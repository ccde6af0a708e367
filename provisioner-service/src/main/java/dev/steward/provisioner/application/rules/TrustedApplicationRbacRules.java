package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Grants and revokes the rights that only a trusted model's applications may have. */
final class TrustedApplicationRbacRules {
    private TrustedApplicationRbacRules() {}

    /** Deletes the bindings that the specification, or the operator's setting, no longer allows. */
    static Optional<ApplicationPlan> revoke(DesiredApplication desired, ObservedApplication observed) {
        Stream<ObservedObject> clusterWide =
                observed.trustBinding().filter(_ -> !isTrustGranted(desired, observed)).stream();
        // Rights last through a removal, since departing pods may need them.
        Set<ObjectRef> specified = desired.events().lastSpecification().stream()
                .flatMap(specification -> specification.objects().stream())
                .map(KubernetesObject::ref)
                .collect(toSet());
        Stream<ObservedObject> stated = observed.objects().reversed().stream()
                .filter(object -> object.isStated() && object.kind().needsTrust())
                .filter(object -> !desired.mayState(object.kind()) || !specified.contains(object.ref()));
        return ApplicationPlan.writeAny(Stream.concat(clusterWide, stated)
                        .filter(object -> object.state().isWritable())
                        .map(object -> new ApplicationWriteAction.Delete(object.ref())))
                .or(() -> revokeEarlier(desired, observed));
    }

    /** An adopted account loses an earlier model's trust. If this model trusts it too, its own binding comes first. */
    private static Optional<ApplicationPlan> revokeEarlier(DesiredApplication desired, ObservedApplication observed) {
        boolean awaitsOwnBinding = isTrustGranted(desired, observed)
                && observed.trustBinding().filter(ObservedObject::needsWrite).isPresent();
        return ApplicationPlan.writeAny(observed.adoption().earlierTrust().stream()
                .filter(trust -> !awaitsOwnBinding
                        || !trust.account().name().equals(desired.name().value()))
                .map(trust -> new ApplicationWriteAction.DeleteEarlierTrust(
                        trust.binding().ref())));
    }

    /** A binding refers to an account and a role by name, so it is not created while someone else owns objects of those names. */
    static boolean mayCreate(ObservedObject object, DesiredApplication desired, ObservedApplication observed) {
        if (ResourceType.CLUSTER_ROLE_BINDING.describes(object.ref())) {
            return isTrustGranted(desired, observed);
        }
        return !ResourceType.ROLE_BINDING.describes(object.ref())
                || !(isForeign(ResourceType.SERVICE_ACCOUNT, observed) || isForeign(ResourceType.ROLE, observed));
    }

    private static boolean isTrustGranted(DesiredApplication desired, ObservedApplication observed) {
        return desired.isTrusted()
                && observed.namespace() != ObjectSyncState.MISSING
                && !isForeign(ResourceType.SERVICE_ACCOUNT, observed);
    }

    private static boolean isForeign(ResourceType type, ObservedApplication observed) {
        return observed.object(type.ref(observed.name().value()))
                .filter(object -> object.state() == ObjectSyncState.FOREIGN)
                .isPresent();
    }
}
