package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GroupVersionForDiscovery;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.CustomResourceDefinitionContext;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Lists what lies outside any one namespace, or is of any kind. */
public final class Inventory {
    private static final List<Class<? extends HasMetadata>> CLUSTER_SCOPED = List.of(
            MutatingWebhookConfiguration.class,
            ValidatingWebhookConfiguration.class,
            ClusterRoleBinding.class,
            ClusterRole.class,
            StorageClass.class,
            CustomResourceDefinition.class);

    /** A resource and its group, as the namespace controller words them in a condition. */
    private static final Pattern REMAINING =
            Pattern.compile("([a-z0-9-]+)\\.([a-z0-9.-]*) has \\d+ resource instances");

    private static final long NAMED_PER_KIND = 200;

    private final KubernetesClient client;
    private final CallLimiter calls;

    Inventory(KubernetesClient client, CallLimiter calls) {
        this.client = client;
        this.calls = calls;
    }

    public List<PersistentVolume> volumes() {
        return calls.read(() -> client.persistentVolumes().list().getItems());
    }

    /** The webhook configurations, cluster roles, their bindings, storage classes and definitions with these labels. */
    public List<HasMetadata> clusterScoped(Map<String, String> labels) {
        var found = new ArrayList<HasMetadata>();
        for (Class<? extends HasMetadata> kind : CLUSTER_SCOPED) {
            found.addAll(calls.read(
                    () -> client.resources(kind).withLabels(labels).list().getItems()));
        }
        return found;
    }

    /** Everything that would be deleted with this definition, in all namespaces. */
    public List<GenericKubernetesResource> instances(CustomResourceDefinition definition) {
        return calls.read(() -> client.genericKubernetesResources(CustomResourceDefinitionContext.fromCrd(definition))
                .inAnyNamespace()
                .list()
                .getItems());
    }

    /**
     * What Kubernetes has so far failed to clear from a terminating namespace, up to 200 of a kind. Its conditions say
     * which kinds remain, which spares listing all the others.
     */
    public List<GenericKubernetesResource> remainingIn(Namespace namespace) {
        return namespace.getStatus().getConditions().stream()
                .filter(condition -> "NamespaceContentRemaining".equals(condition.getType()))
                .flatMap(condition -> REMAINING.matcher(condition.getMessage()).results())
                .flatMap(match -> discover(match).stream())
                .flatMap(kind -> firstOf(kind, namespace).stream())
                .toList();
    }

    private List<GenericKubernetesResource> firstOf(ResourceDefinitionContext kind, Namespace namespace) {
        List<GenericKubernetesResource> objects = calls.read(() -> client.genericKubernetesResources(kind)
                .inNamespace(namespace.getMetadata().getName())
                .list(new ListOptionsBuilder().withLimit(NAMED_PER_KIND).build())
                .getItems());
        // The items in a list of a built-in kind do not state it.
        objects.forEach(object -> object.setKind(kind.getKind()));
        return objects;
    }

    private Optional<ResourceDefinitionContext> discover(MatchResult remaining) {
        for (String version : versionsOf(remaining.group(2))) {
            Optional<APIResource> served =
                    calls.read(() -> Optional.ofNullable(client.getApiResources(version))).stream()
                            .flatMap(list -> list.getResources().stream())
                            .filter(resource -> resource.getName().equals(remaining.group(1)))
                            .findFirst();
            if (served.isPresent()) {
                return Optional.of(ResourceDefinitionContext.fromApiResource(version, served.get()));
            }
        }
        return Optional.empty();
    }

    private List<String> versionsOf(String group) {
        if (group.isEmpty()) {
            return List.of("v1");
        }
        return calls.read(() -> Optional.ofNullable(client.getApiGroup(group))).stream()
                .flatMap(found -> found.getVersions().stream())
                .map(GroupVersionForDiscovery::getGroupVersion)
                .toList();
    }
}
