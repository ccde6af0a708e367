package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Overlay;
import dev.steward.provisioner.model.Part;
import dev.steward.provisioner.model.Request;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpecBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSetPersistentVolumeClaimRetentionPolicy;
import io.fabric8.kubernetes.api.model.apps.StatefulSetSpec;
import io.fabric8.kubernetes.api.model.apps.StatefulSetSpecBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects that an application should have. They state only what the specification or Steward's safety does. */
record Manifests(Request request, ModelName namespace) {
    /** Anything else would let Kubernetes delete claims on a scale-down or a removal. */
    static final StatefulSetPersistentVolumeClaimRetentionPolicy KEEP_CLAIMS =
            new StatefulSetPersistentVolumeClaimRetentionPolicy("Retain", "Retain");

    /** A Service needs a port. */
    private static final ServicePort PLACEHOLDER = port("placeholder", 65535);

    static Class<? extends HasMetadata> kind(Part part) {
        return switch (part) {
            case SERVICE_ACCOUNT -> ServiceAccount.class;
            case ROLE -> Role.class;
            case ROLE_BINDING -> RoleBinding.class;
            case CLUSTER_ROLE_BINDING -> ClusterRoleBinding.class;
            case SECRET -> Secret.class;
            case HEADLESS_SERVICE, SERVICE -> Service.class;
            case STATEFUL_SET -> StatefulSet.class;
        };
    }

    static String name(Part part, Request request) {
        return name(
                part,
                request.modelUuid(),
                requireNonNull(request.model().created()).name(),
                request.name());
    }

    static String name(Part part, ModelUuid uuid, ModelName model, ApplicationName application) {
        return switch (part) {
            case SERVICE_ACCOUNT, ROLE, ROLE_BINDING, SERVICE, STATEFUL_SET -> application.value();
            case CLUSTER_ROLE_BINDING -> Names.clusterScoped(uuid, model, application);
            case SECRET -> Names.configSecret(application);
            case HEADLESS_SERVICE -> Names.headlessService(application);
        };
    }

    /** The fields of a StatefulSet's {@code spec} that a change of scale alone sets. */
    static Map<String, Object> scale(int replicas) {
        return Map.of("replicas", replicas, "persistentVolumeClaimRetentionPolicy", KEEP_CLAIMS);
    }

    /** Nothing without a specification. A live Secret keeps its password. */
    @Nullable
    HasMetadata of(Part part, @Nullable HasMetadata live) {
        Specification specification = request.application().specification();
        if (specification == null) {
            return null;
        }
        var rights = new Rights(namespace, request.name());
        ObjectMeta metadata = new ObjectMetaBuilder()
                .withName(name(part, request))
                .withNamespace(namespace.value())
                .withLabels(labels())
                .build();
        return switch (part) {
            case SERVICE_ACCOUNT ->
                new ServiceAccountBuilder()
                        .withMetadata(metadata)
                        .withAutomountServiceAccountToken(false)
                        .build();
            case ROLE -> rights.role(metadata);
            case ROLE_BINDING -> rights.binding(metadata);
            case CLUSTER_ROLE_BINDING -> rights.trust(metadata, request.policy().trustRole());
            case SECRET -> secret(metadata, (Secret) live);
            case HEADLESS_SERVICE -> headlessService(metadata);
            case SERVICE -> service(metadata, specification);
            case STATEFUL_SET -> statefulSet(metadata, specification, (StatefulSet) live);
        };
    }

    private Secret secret(ObjectMeta metadata, @Nullable Secret live) {
        String password =
                Optional.ofNullable(live).flatMap(AgentSecret::password).orElseGet(Passwords::generate);
        return new SecretBuilder()
                .withMetadata(metadata)
                .withData(AgentSecret.data(
                        request.modelUuid(),
                        request.name(),
                        password,
                        request.model().controller()))
                .build();
    }

    private Service headlessService(ObjectMeta metadata) {
        var spec = new ServiceSpecBuilder()
                .withClusterIP("None")
                .withPublishNotReadyAddresses(true)
                .withSelector(labels());
        return new ServiceBuilder()
                .withMetadata(metadata)
                .withSpec(spec.build())
                .build();
    }

    private Service service(ObjectMeta metadata, Specification specification) {
        List<ServicePort> ports = specification.containers().stream()
                .flatMap(container -> container.ports().stream())
                .map(port -> port("tcp-" + port.port(), port.port()))
                .toList();
        var spec = new ServiceSpecBuilder()
                .withSelector(labels())
                .withPorts(ports.isEmpty() ? List.of(PLACEHOLDER) : ports);
        var stated = specification.service();
        if (stated != null) {
            spec.withType(stated.type());
            metadata.setAnnotations(stated.annotations());
        }
        return new ServiceBuilder()
                .withMetadata(metadata)
                .withSpec(spec.build())
                .build();
    }

    private StatefulSet statefulSet(ObjectMeta metadata, Specification specification, @Nullable StatefulSet live) {
        PodTemplateSpec template = PodTemplates.of(request.name(), specification, labels());
        var spec = new StatefulSetSpecBuilder()
                .withPersistentVolumeClaimRetentionPolicy(KEEP_CLAIMS)
                .addToAdditionalProperties("template", Overlay.onto(template, specification.podTemplate()));
        if (live == null) {
            spec.withReplicas(request.application().scale())
                    .withPodManagementPolicy("Parallel")
                    .withServiceName(Names.headlessService(request.name()))
                    .withSelector(
                            new LabelSelectorBuilder().withMatchLabels(labels()).build())
                    .withVolumeClaimTemplates(ClaimTemplates.of(request.name(), specification.storage(), labels()));
        } else {
            // Leaving out the replicas would cut them to 1. Changing or leaving out the others fails the whole update.
            StatefulSetSpec fixed = live.getSpec();
            spec.withReplicas(fixed.getReplicas())
                    .withPodManagementPolicy(fixed.getPodManagementPolicy())
                    .withServiceName(fixed.getServiceName())
                    .withSelector(fixed.getSelector())
                    .withVolumeClaimTemplates(fixed.getVolumeClaimTemplates());
        }
        return new StatefulSetBuilder()
                .withMetadata(metadata)
                .withSpec(spec.build())
                .build();
    }

    private static ServicePort port(String name, int number) {
        return new ServicePortBuilder()
                .withName(name)
                .withProtocol("TCP")
                .withPort(number)
                .build();
    }

    Map<String, String> labels() {
        return Labels.of(request.modelUuid(), request.name());
    }
}
