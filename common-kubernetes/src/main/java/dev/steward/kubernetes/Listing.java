package dev.steward.kubernetes;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One list of each selection, kept up to date by a watch from then on. */
final class Listing implements AutoCloseable {
    private static final long PAGE = 500;
    private static final long LOAD_LIMIT_SECONDS = 120;

    private final List<SharedIndexInformer<?>> informers = new CopyOnWriteArrayList<>();
    private final Map<Selection, Shelf<?>> shelves = new ConcurrentHashMap<>();
    private volatile Consumer<HasMetadata> listener = _ -> {};

    /** Returns once the objects have been listed. */
    void load(KubernetesClient client, Selection selection)
            throws InterruptedException, ExecutionException, TimeoutException {
        var informer = informer(client, selection.kind(), selection);
        informers.add(informer);
        informer.start().toCompletableFuture().get(LOAD_LIMIT_SECONDS, TimeUnit.SECONDS);
    }

    /** The listener hears of all that differs between the two, and of each change from now on. */
    void succeed(Listing earlier, Consumer<HasMetadata> changed) {
        listener = changed;
        earlier.unlike(this).forEach(changed);
        unlike(earlier).forEach(changed);
    }

    boolean holds(Class<?> kind, String key) {
        return shelves(kind).anyMatch(shelf -> shelf.holds(key));
    }

    <T extends HasMetadata> Optional<T> byKey(Class<T> kind, String key) {
        return shelves(kind)
                .flatMap(shelf -> Stream.ofNullable(shelf.get(key)))
                .map(kind::cast)
                .findFirst();
    }

    <T extends HasMetadata> Stream<T> about(Class<T> kind, String subject) {
        return shelves(kind).flatMap(shelf -> shelf.about(subject)).map(kind::cast);
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::stop);
    }

    private Stream<HasMetadata> unlike(Listing other) {
        return shelves.entrySet().stream().flatMap(shelf -> shelf.getValue().unlike(other.shelves.get(shelf.getKey())));
    }

    private Stream<Shelf<?>> shelves(Class<?> kind) {
        return shelves.entrySet().stream()
                .filter(shelf -> shelf.getKey().kind().equals(kind))
                .map(Map.Entry::getValue);
    }

    private <T extends HasMetadata> SharedIndexInformer<T> informer(
            KubernetesClient client, Class<T> kind, Selection selection) {
        var shelf = new Shelf<>(kind, client.getKubernetesSerialization(), object -> listener.accept(object));
        shelves.put(selection, shelf);
        ModelName namespace = selection.namespace();
        var resources = client.resources(kind);
        return (namespace == null ? resources.inAnyNamespace() : resources.inNamespace(namespace.value()))
                .withLabels(selection.labels())
                .withFields(selection.fields())
                .withLimit(PAGE)
                .runnableInformer(0)
                .itemStore(shelf)
                .removeNamespaceIndex()
                .exceptionHandler((started, _) -> started);
    }
}
