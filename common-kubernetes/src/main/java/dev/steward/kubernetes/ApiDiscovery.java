package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out under which path a cluster serves a kind. Kubernetes' own kinds are known without a call. */
public final class ApiDiscovery {
    private final ReloadingKubernetesClient clients;
    private final KubernetesCallLimiter calls;
    private final Map<ResourceType, ResourceDefinitionContext> known = new ConcurrentHashMap<>();

    ApiDiscovery(ReloadingKubernetesClient clients, KubernetesCallLimiter calls) {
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
        return versionsByGroup(group)
                .flatMap(versions -> versions
                        .map(version -> new ResourceType(version, kind))
                        .filter(this::isServedInNamespaces)
                        .findFirst()
                        .stream())
                .toList();
    }

    /**
     * Asks the server for the newest version of a resource such as {@code pods}. The core group is the empty string.
     */
    public Optional<ResourceType> typeOf(String group, String resource) {
        for (String version :
                versionsByGroup(group).flatMap(versions -> versions).toList()) {
            Optional<ResourceDefinitionContext> served =
                    discover(version, it -> it.getName().equals(resource));
            if (served.isPresent()) {
                var type = new ResourceType(version, served.get().getKind());
                known.put(type, served.get());
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    ResourceDefinitionContext require(ResourceType type) {
        return find(type).orElseThrow(() -> ClusterException.notServed(type));
    }

    /**
     * Returns false if the call fails, because an aggregated API server that is down must not hide the kinds of other
     * groups.
     */
    private boolean isServedInNamespaces(ResourceType type) {
        try {
            return discover(type)
                    .filter(ResourceDefinitionContext::isNamespaceScoped)
                    .isPresent();
        } catch (ClusterException _) {
            return false;
        }
    }

    private Optional<ResourceDefinitionContext> find(ResourceType type) {
        return Optional.ofNullable(known.get(type)).or(() -> {
            Optional<ResourceDefinitionContext> found = builtIn(type).or(() -> discover(type));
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

    /** Returns the served versions of this group, or of each group, with the newest first. */
    private Stream<Stream<String>> versionsByGroup(@Nullable String group) {
        Stream<Stream<String>> core = Stream.of(Stream.of("v1"));
        if ("".equals(group)) {
            return core;
        }
        Stream<Stream<String>> named = calls.read(() -> clients.current().getApiGroups()).getGroups().stream()
                .filter(served -> group == null || group.equals(served.getName()))
                .map(served -> served.getVersions().stream().map(version -> version.getGroupVersion()));
        return group == null ? Stream.concat(core, named) : named;
    }

    private Optional<ResourceDefinitionContext> discover(ResourceType type) {
        return discover(
                type.apiVersion(), resource -> resource.getKind().equals(type.kind()) && !isSubresource(resource));
    }

    private Optional<ResourceDefinitionContext> discover(String apiVersion, Predicate<APIResource> wanted) {
        return calls.read(() -> Optional.ofNullable(clients.current().getApiResources(apiVersion))).stream()
                .flatMap(list -> list.getResources().stream())
                .filter(wanted)
                .findFirst()
                .map(resource -> ResourceDefinitionContext.fromApiResource(apiVersion, resource));
    }

    private static boolean isSubresource(APIResource resource) {
        return resource.getName().contains("/");
    }
}
