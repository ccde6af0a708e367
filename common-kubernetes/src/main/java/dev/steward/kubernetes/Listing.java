package dev.steward.kubernetes;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Indexer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One list of each selection, kept up to date by a watch from then on. */
final class Listing implements AutoCloseable {
    private static final String BY_SUBJECT = "subject";
    private static final long PAGE = 500;
    private static final long LOAD_LIMIT_SECONDS = 120;

    private final List<SharedIndexInformer<? extends HasMetadata>> informers = new CopyOnWriteArrayList<>();

    /** Returns once the objects have been listed. The listener hears of each, and of each change. */
    void load(KubernetesClient client, Selection selection, Consumer<HasMetadata> listener)
            throws InterruptedException, ExecutionException, TimeoutException {
        var informer = informer(client, selection.kind(), selection, listener);
        informers.add(informer);
        informer.start().toCompletableFuture().get(LOAD_LIMIT_SECONDS, TimeUnit.SECONDS);
    }

    Stream<HasMetadata> all() {
        return informers.stream().flatMap(informer -> informer.getStore().list().stream());
    }

    <T extends HasMetadata> Optional<T> byKey(Class<T> kind, String key) {
        return stores(kind)
                .flatMap(store -> Stream.ofNullable(store.getByKey(key)))
                .map(kind::cast)
                .findFirst();
    }

    <T extends HasMetadata> Stream<T> ofApplication(Class<T> kind, ModelName namespace, Map<String, String> labels) {
        return bySubject(kind, namespace + "/" + labels.get(Labels.APPLICATION));
    }

    Stream<Event> eventsAbout(HasMetadata object) {
        return bySubject(Event.class, object.getMetadata().getUid());
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::stop);
    }

    private <T extends HasMetadata> Stream<T> bySubject(Class<T> kind, String subject) {
        return stores(kind)
                .flatMap(store -> store.byIndex(BY_SUBJECT, subject).stream())
                .map(kind::cast);
    }

    private Stream<Indexer<? extends HasMetadata>> stores(Class<?> kind) {
        return informers.stream()
                .filter(informer -> informer.getApiTypeClass().equals(kind))
                .map(SharedIndexInformer::getIndexer);
    }

    private static List<String> subject(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        return List.of(
                object instanceof Event event
                        ? String.valueOf(event.getInvolvedObject().getUid())
                        : metadata.getNamespace() + "/" + metadata.getLabels().get(Labels.APPLICATION));
    }

    private static <T extends HasMetadata> SharedIndexInformer<T> informer(
            KubernetesClient client, Class<T> kind, Selection selection, Consumer<HasMetadata> listener) {
        ModelName namespace = selection.namespace();
        var resources = client.resources(kind);
        return (namespace == null ? resources.inAnyNamespace() : resources.inNamespace(namespace.value()))
                .withLabels(selection.labels())
                .withFields(selection.fields())
                .withLimit(PAGE)
                .runnableInformer(0)
                .addIndexers(Map.of(BY_SUBJECT, Listing::subject))
                .exceptionHandler((started, _) -> started)
                .addEventHandler(new ResourceEventHandler<T>() {
                    @Override
                    public void onAdd(T object) {
                        listener.accept(object);
                    }

                    @Override
                    public void onUpdate(T before, T object) {
                        listener.accept(before);
                        listener.accept(object);
                    }

                    @Override
                    public void onDelete(T object, boolean missed) {
                        listener.accept(object);
                    }
                });
    }
}
