package dev.steward.provisioner.application.render;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.Storage;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Renders the objects of an application with {@code containers}. They state only the fields that the specification or
 * safety needs.
 *
 * @param podLabels the labels that the units' pods have and are selected by
 */
public record ShortFormRenderer(
        DesiredApplication application, Specification specification, Map<String, String> podLabels) {
    /** Returns the type and name of each object that the short form can have, whatever its specification. */
    public static List<KubernetesObject> identities(DesiredApplication application) {
        String name = application.name().value();
        return List.of(
                ResourceType.SERVICE_ACCOUNT.named(name),
                ResourceType.ROLE.named(name),
                ResourceType.ROLE_BINDING.named(name),
                ResourceType.CLUSTER_ROLE_BINDING.named(
                        trustBinding(application).name()),
                ResourceType.SECRET.named(ResourceNames.configSecret(application.name())),
                ResourceType.SERVICE.named(ResourceNames.headlessService(application.name())),
                ResourceType.SERVICE.named(name),
                ResourceType.STATEFUL_SET.named(name));
    }

    public static ObjectRef trustBinding(DesiredApplication application) {
        return ResourceType.CLUSTER_ROLE_BINDING.ref(ResourceNames.clusterScoped(
                application.modelUuid(), new ModelName(application.namespace()), application.name()));
    }

    List<KubernetesObject> objects(String password) {
        Map<String, Object> podTemplate = new UnitPodTemplate(application, specification, podLabels).render();
        var objects = new ArrayList<>(List.of(
                object(ResourceType.SERVICE_ACCOUNT, name()).with(false, "automountServiceAccountToken"),
                role(),
                binding(object(ResourceType.ROLE_BINDING, name()), ResourceType.ROLE, name()),
                configSecret(password),
                headlessService(),
                service(podTemplate),
                statefulSet(podTemplate)));
        if (application.isTrusted()) {
            objects.add(binding(
                    object(
                                    ResourceType.CLUSTER_ROLE_BINDING,
                                    trustBinding(application).name())
                            .without("metadata", "namespace"),
                    ResourceType.CLUSTER_ROLE,
                    application.policy().trustRole()));
        }
        return objects;
    }

    /** The role lets a unit find its peers. It has no exec, patch or logs, with which it could reach into other pods. */
    private KubernetesObject role() {
        List<String> core = List.of("");
        List<String> read = List.of("get", "list");
        return object(ResourceType.ROLE, name())
                .with(
                        List.of(
                                Map.of(
                                        "apiGroups",
                                        core,
                                        "resources",
                                        List.of("namespaces"),
                                        "resourceNames",
                                        List.of(application.namespace()),
                                        "verbs",
                                        read),
                                Map.of("apiGroups", core, "resources", List.of("pods", "services"), "verbs", read)),
                        "rules");
    }

    private KubernetesObject binding(KubernetesObject binding, ResourceType roleType, String role) {
        return binding.with(Map.of("apiGroup", roleType.group(), "kind", roleType.kind(), "name", role), "roleRef")
                .with(
                        List.of(Map.of("kind", "ServiceAccount", "name", name(), "namespace", application.namespace())),
                        "subjects");
    }

    private KubernetesObject configSecret(String password) {
        return object(ResourceType.SECRET, ResourceNames.configSecret(application.name()))
                .with(
                        JujuAgentConfigSecret.data(
                                application.modelUuid(),
                                application.name(),
                                password,
                                application.model().controller()),
                        "data");
    }

    private KubernetesObject headlessService() {
        return object(ResourceType.SERVICE, ResourceNames.headlessService(application.name()))
                .with(Map.of("clusterIP", "None", "publishNotReadyAddresses", true, "selector", podLabels), "spec");
    }

    private KubernetesObject service(Map<String, Object> podTemplate) {
        KubernetesObject service = object(ResourceType.SERVICE, name())
                .with(
                        Map.of("selector", podLabels, "ports", ServicePortRenderer.of(specification, podTemplate)),
                        "spec");
        var stated = specification.service();
        return stated == null
                ? service
                : service.with(stated.type(), "spec", "type")
                        .with(stated.annotations().isEmpty() ? null : stated.annotations(), "metadata", "annotations");
    }

    private KubernetesObject statefulSet(Map<String, Object> podTemplate) {
        // They are sorted, so that listing the storage in another order changes nothing.
        List<Map<String, Object>> claimTemplates = specification.storage().stream()
                .sorted(comparing(Storage::name))
                .map(this::claimTemplate)
                .toList();
        return StatefulSetKindHandler.keepingClaims(object(ResourceType.STATEFUL_SET, name()))
                .with("Parallel", "spec", "podManagementPolicy")
                .with(ResourceNames.headlessService(application.name()), "spec", "serviceName")
                .with(podLabels, "spec", "selector", "matchLabels")
                .with(podTemplate, "spec", "template")
                .with(claimTemplates.isEmpty() ? null : claimTemplates, "spec", "volumeClaimTemplates");
    }

    private Map<String, Object> claimTemplate(Storage storage) {
        return ResourceType.CLAIM
                .named(ResourceNames.claimTemplate(application.name(), storage.name()))
                .with(labels(), "metadata", "labels")
                .with(storage.name(), "metadata", "labels", VolumeClaimTemplate.STORAGE)
                .with(List.of(requireNonNullElse(storage.accessMode(), "ReadWriteOnce")), "spec", "accessModes")
                .with(storage.storageClass(), "spec", "storageClassName")
                .with(storage.size(), "spec", "resources", "requests", "storage")
                .json();
    }

    private KubernetesObject object(ResourceType type, String name) {
        return type.named(name).withAll(Map.of("namespace", application.namespace(), "labels", labels()), "metadata");
    }

    private String name() {
        return application.name().value();
    }

    private Map<String, String> labels() {
        return StewardLabels.of(application.modelUuid(), application.name());
    }
}
