package dev.steward.provisioner.cluster;

import dev.steward.events.spec.Constraints;
import dev.steward.events.spec.Container;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.Names;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.EnvFromSourceBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.EnvVarSourceBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.NodeAffinityBuilder;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTermBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The pod that each unit runs. */
final class PodTemplates {
    private static final String RESTART_TOKEN = "steward/restart-token";

    private PodTemplates() {}

    static PodTemplateSpec of(ApplicationName application, Specification specification, Map<String, String> labels) {
        var metadata = new ObjectMetaBuilder().withLabels(labels);
        if (specification.restartToken() != null) {
            metadata.addToAnnotations(RESTART_TOKEN, specification.restartToken());
        }
        var pod = new PodSpecBuilder()
                .withServiceAccountName(application.value())
                .withAutomountServiceAccountToken(true)
                .withContainers(specification.containers().stream()
                        .map(container -> container(application, container).build())
                        .toList())
                .withImagePullSecrets(specification.imagePullSecrets().stream()
                        .map(LocalObjectReference::new)
                        .toList());
        if (specification.constraints() != null) {
            place(pod, specification.constraints());
        }
        return new PodTemplateSpecBuilder()
                .withMetadata(metadata.build())
                .withSpec(pod.build())
                .build();
    }

    private static ContainerBuilder container(ApplicationName application, Container stated) {
        var container = new ContainerBuilder()
                .withName(stated.name())
                .withImage(stated.image())
                .withCommand(stated.command())
                .withArgs(stated.args())
                .withEnvFrom(new EnvFromSourceBuilder()
                        .withNewSecretRef(Names.configSecret(application), null)
                        .build());
        // First, so that a plain variable can refer to them.
        new TreeMap<>(stated.envFromSecrets())
                .forEach((name, source) -> container.addToEnv(new EnvVarBuilder()
                        .withName(name)
                        .withValueFrom(new EnvVarSourceBuilder()
                                .withNewSecretKeyRef(source.key(), source.secret(), null)
                                .build())
                        .build()));
        stated.env().forEach((name, value) -> container.addToEnv(new EnvVar(name, value, null)));
        stated.ports()
                .forEach(port -> container.addToPorts(new ContainerPortBuilder()
                        .withContainerPort(port.port())
                        .withProtocol("TCP")
                        .build()));
        new TreeMap<>(stated.mounts())
                .forEach((storage, path) -> container.addToVolumeMounts(new VolumeMountBuilder()
                        .withName(Names.claimTemplate(application, storage))
                        .withMountPath(path)
                        .build()));
        // These are in Kubernetes' own shapes, and the server judges them.
        Map.of(
                        "resources",
                        stated.resources(),
                        "livenessProbe",
                        stated.livenessProbe(),
                        "readinessProbe",
                        stated.readinessProbe(),
                        "startupProbe",
                        stated.startupProbe())
                .forEach((field, value) -> {
                    if (!value.isEmpty()) {
                        container.addToAdditionalProperties(field, value);
                    }
                });
        return container;
    }

    private static void place(PodSpecBuilder pod, Constraints constraints) {
        String arch = constraints.arch();
        if (arch != null) {
            pod.addToNodeSelector("kubernetes.io/arch", arch.equals("ppc64el") ? "ppc64le" : arch);
        }
        if (!constraints.zones().isEmpty()) {
            var zones = new NodeSelectorTermBuilder()
                    .withMatchExpressions(
                            new NodeSelectorRequirement("topology.kubernetes.io/zone", "In", constraints.zones()))
                    .build();
            var required = new NodeAffinityBuilder()
                    .withRequiredDuringSchedulingIgnoredDuringExecution(new NodeSelector(List.of(zones)));
            pod.withAffinity(
                    new AffinityBuilder().withNodeAffinity(required.build()).build());
        }
    }
}
