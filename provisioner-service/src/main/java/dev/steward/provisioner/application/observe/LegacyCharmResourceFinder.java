package dev.steward.provisioner.application.observe;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what Juju made for an application whose charm ran in an operator pod beside the workload. */
final class LegacyCharmResourceFinder {
    private static final List<ResourceType> WORKLOADS = List.of(
            ResourceType.STATEFUL_SET,
            new ResourceType("apps/v1", "Deployment"),
            new ResourceType("apps/v1", "DaemonSet"));
    private static final List<ResourceType> COMPANIONS =
            List.of(ResourceType.SERVICE, ResourceType.ROLE_BINDING, ResourceType.ROLE, ResourceType.SERVICE_ACCOUNT);

    private LegacyCharmResourceFinder() {}

    /** Returns nothing unless the units have yet to be made and the operator is there, and only this model's objects. */
    static List<KubernetesObject> find(
            CachingKubernetesObjectReader reader, DesiredApplication desired, List<ObservedObject> objects) {
        String name = desired.name().value();
        String operatorName = name + "-operator";
        boolean isFirstDeployment = objects.stream()
                .anyMatch(object -> object.ref().equals(ResourceType.STATEFUL_SET.ref(name))
                        && object.isDesired()
                        && !object.isStated()
                        && object.ours().isEmpty());
        boolean hasOperator = reader.getCached(ResourceType.STATEFUL_SET, desired.namespace(), operatorName)
                .filter(found -> StewardLabels.isLegacy(found, desired.modelUuid())
                        && StewardLabels.isOperatorOf(found, desired.name()))
                .isPresent();
        if (!isFirstDeployment || !hasOperator) {
            return List.of();
        }
        return Stream.of(
                        Stream.of(ResourceType.STATEFUL_SET.named(operatorName)),
                        WORKLOADS.stream().map(type -> type.named(name)),
                        COMPANIONS.stream().flatMap(type -> Stream.of(type.named(name), type.named(operatorName))),
                        Stream.of(
                                ResourceType.SERVICE.named(ResourceNames.headlessService(desired.name())),
                                ResourceType.CONFIG_MAP.named(operatorName + "-config")))
                .flatMap(Function.identity())
                .flatMap(identity ->
                        reader.cluster().get(ResourceType.of(identity), desired.namespace(), identity.name()).stream())
                .filter(object -> StewardLabels.isLegacy(object, desired.modelUuid()))
                .toList();
    }
}
