package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.Config;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The client for one cluster. Its reads go to the API server and never to a cache, so a decision to delete rests on the
 * current state. Every call has a time limit, is retried only after a 429 or a 5xx, and fails with {@link
 * ClusterException}.
 */
public final class ClusterClient implements AutoCloseable {
    private final ReloadingKubernetesClient clients;
    private final KubernetesCallLimiter calls;
    private final GenericResourceClient resources;

    /** @param reread returns the configuration again, after a file that it was read from has changed */
    ClusterClient(Config first, Supplier<Config> reread, KubernetesCallLimiter calls) {
        this.clients = ReloadingKubernetesClient.start(first, reread);
        this.calls = calls;
        this.resources = new GenericResourceClient(clients, new ApiDiscovery(clients, calls));
    }

    /** Returns a client for the cluster that {@code KUBECONFIG} names or, in a pod, for the pod's. It makes no call yet. */
    static ClusterClient fromEnvironment(KubernetesCallLimiter calls) {
        Config first = Config.autoConfigure(null);
        String context = first.getCurrentContext() == null
                ? null
                : first.getCurrentContext().getName();
        return new ClusterClient(first, () -> Config.autoConfigure(context), calls);
    }

    /** Returns the namespace of this name, whoever owns it. */
    public Optional<Namespace> namespace(ModelName name) {
        return get(Namespace.class, name.value());
    }

    /** Reads an object of any kind. The namespace is empty for a cluster-scoped one. */
    public Optional<KubernetesObject> get(ResourceType type, String namespace, String name) {
        var ofType = resources.of(type);
        var named = namespace.isEmpty()
                ? ofType.withName(name)
                : ofType.inNamespace(namespace).withName(name);
        return calls.read(() -> Optional.ofNullable(named.get())).map(found -> resources.toObject(type, found));
    }

    /** Returns what the transform keeps of each object that {@link #forEach} finds. */
    public List<KubernetesObject> list(
            ResourceType type,
            String namespace,
            Map<String, String> labels,
            UnaryOperator<KubernetesObject> transform) {
        var found = new ArrayList<KubernetesObject>();
        forEach(type, namespace, labels, object -> found.add(transform.apply(object)));
        return found;
    }

    /**
     * Passes on the objects of any kind that carry all of these labels, with one in memory at a time. Pods come without
     * {@code managedFields}, and their containers without variables, commands and mounts.
     *
     * @param namespace empty for the whole cluster
     * @param consumer must make no call itself
     */
    public void forEach(
            ResourceType type, String namespace, Map<String, String> labels, Consumer<KubernetesObject> consumer) {
        forEach(new InformerSelector(type, labels, Map.of(), UnaryOperator.identity()), namespace, consumer);
    }

    /** Does the same for objects that are selected by their fields too. */
    public void forEach(InformerSelector scope, String namespace, Consumer<KubernetesObject> consumer) {
        new ListWatch(resources, scope, namespace).list(ReloadingKubernetesClient.CALL_TIMEOUT, calls::read, consumer);
    }

    /** Returns what {@link #list} would, but at most {@code limit} objects. */
    public List<KubernetesObject> first(
            int limit, ResourceType type, String namespace, UnaryOperator<KubernetesObject> transform) {
        var objects = new ListWatch(resources, InformerSelector.all(type, Map.of()), namespace);
        return calls.read(() -> {
            var found = new ArrayList<KubernetesObject>();
            objects.first(limit, ReloadingKubernetesClient.CALL_TIMEOUT, object -> found.add(transform.apply(object)));
            return found;
        });
    }

    public <T extends HasMetadata> Optional<T> get(Class<T> kind, String name) {
        return calls.read(() -> Optional.ofNullable(
                clients.current().resources(kind).withName(name).get()));
    }

    public <T extends HasMetadata> Optional<T> get(Class<T> kind, ModelName namespace, String name) {
        return calls.read(() -> Optional.ofNullable(clients.current()
                .resources(kind)
                .inNamespace(namespace.value())
                .withName(name)
                .get()));
    }

    public ApiDiscovery discovery() {
        return resources.discovery();
    }

    /** Returns a typed object as the plain JSON that a {@link GuardedWriter} takes. */
    public KubernetesObject toObject(HasMetadata typed) {
        return resources.toObject(typed);
    }

    /**
     * Returns a writer that touches only what the owner owns.
     *
     * @param guard runs right before each write, and throws to forbid it
     */
    public GuardedWriter writer(ResourceOwner owner, Runnable guard) {
        return new GuardedWriter(resources, calls, owner, guard, null);
    }

    /**
     * Returns a new cache. The caller adds the watches, and starts and closes it.
     *
     * @param relistPeriod the longest that a watch can be silently broken
     * @param indexer gives each object the keys under which {@link ResourceCache#indexed} finds it
     */
    public ResourceCache cache(Duration relistPeriod, Function<KubernetesObject, List<String>> indexer) {
        return new ResourceCache(resources, calls, relistPeriod, indexer);
    }

    @Override
    public void close() {
        clients.close();
    }
}
