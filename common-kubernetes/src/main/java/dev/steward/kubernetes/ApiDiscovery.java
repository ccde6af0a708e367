package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out under which path a cluster serves a kind. Kubernetes' own kinds are known without a call. */
public final class ApiDiscovery {
    private final RotatingClient clients;
    private final CallLimiter calls;
    private final Map<ResourceType, ResourceDefinitionContext> known = new ConcurrentHashMap<>();

    ApiDiscovery(RotatingClient clients, CallLimiter calls) {
        this.clients = clients;
        this.calls = calls;
    }

    /** Returns nothing if the cluster does not serve the type. */
    public Optional<Boolean> isNamespaced(ResourceType type) {
        return find(type).map(ResourceDefinitionContext::isNamespaceScoped);
    }

    /**
     * Returns the newest served version of each namespaced kind of this name.
     *
     * @param group null to search all groups
     */
    public List<ResourceType> namespacedTypes(@Nullable String group, String kind) {
        Stream<Stream<String>> versionsByGroup = calls
                .read(() -> clients.current().getApiGroups())
                .getGroups()
                .stream()
                .filter(served -> group == null || group.equals(served.getName()))
                .map(served -> served.getVersions().stream().map(version -> version.getGroupVersion()));
        return Stream.concat(group == null ? Stream.of(Stream.of("v1")) : Stream.empty(), versionsByGroup)
                .flatMap(versions -> versions
                        .map(version -> new ResourceType(version, kind))
                        .filter(this::isServedInNamespaces)
                        .findFirst()
                        .stream())
                .toList();
    }

    ResourceDefinitionContext require(ResourceType type) {
        return find(type).orElseThrow(() -> ClusterException.notServed(type));
    }

    /** An extension's API server that is down must not hide the kinds of the other groups. */
    private boolean isServedInNamespaces(ResourceType type) {
        try {
            return ask(type)
                    .filter(ResourceDefinitionContext::isNamespaceScoped)
                    .isPresent();
        } catch (ClusterException _) {
            return false;
        }
    }

    private Optional<ResourceDefinitionContext> find(ResourceType type) {
        return Optional.ofNullable(known.get(type)).or(() -> {
            Optional<ResourceDefinitionContext> found = builtIn(type).or(() -> ask(type));
            found.ifPresent(context -> known.put(type, context));
            return found;
        });
    }

    private Optional<ResourceDefinitionContext> builtIn(ResourceType type) {
        return Optional.ofNullable(clients.current()
                        .getKubernetesSerialization()
                        .getRegisteredKubernetesResource(type.apiVersion(), type.kind()))
                .filter(HasMetadata.class::isAssignableFrom)
                .map(ResourceDefinitionContext::fromResourceType);
    }

    private Optional<ResourceDefinitionContext> ask(ResourceType type) {
        return calls.read(() -> Optional.ofNullable(clients.current().getApiResources(type.apiVersion()))).stream()
                .flatMap(list -> list.getResources().stream())
                .filter(resource -> resource.getKind().equals(type.kind()) && !isSubresource(resource))
                .findFirst()
                .map(resource -> ResourceDefinitionContext.fromApiResource(type.apiVersion(), resource));
    }

    private static boolean isSubresource(APIResource resource) {
        return resource.getName().contains("/");
    }
}
