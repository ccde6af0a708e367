package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one watch's objects as JSON and without their managed fields, in a fraction of the room that they take as objects. */
final class Shelf<T extends HasMetadata> {
    /** The kinds that are looked up by what they belong to. */
    private static final Set<Class<?>> INDEXED = Set.of(Pod.class, PersistentVolumeClaim.class, Event.class);

    private record Item(String version, String json) {}

    private final Class<T> kind;
    private final KubernetesSerialization serialization;
    private final Consumer<HasMetadata> listener;
    private final Map<String, Item> items = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> keysBySubject = new HashMap<>();

    /** The listener hears of an object's old and new state once the change can be read. */
    Shelf(Class<T> kind, KubernetesSerialization serialization, Consumer<HasMetadata> listener) {
        this.kind = kind;
        this.serialization = serialization;
        this.listener = listener;
    }

    static String subject(Object namespace, Map<String, String> labels) {
        return namespace + "/" + labels.get(Labels.APPLICATION);
    }

    boolean holds(String key) {
        return items.containsKey(key);
    }

    /** Those of an application or, for events, those about the object of this UID. */
    Stream<T> about(String subject) {
        List<String> keys;
        synchronized (this) {
            keys = List.copyOf(keysBySubject.getOrDefault(subject, Set.of()));
        }
        return keys.stream().flatMap(key -> Stream.ofNullable(get(key)));
    }

    /** The objects that the other lacks, or has in another version. */
    Stream<T> unlike(@Nullable Shelf<?> other) {
        return items.entrySet().stream()
                .filter(entry -> {
                    Item theirs = other == null ? null : other.items.get(entry.getKey());
                    return theirs == null
                            || !theirs.version().equals(entry.getValue().version());
                })
                .map(entry -> parse(entry.getValue()));
    }

    void put(T object) {
        object.getMetadata().setManagedFields(List.of());
        String key = Cache.metaNamespaceKeyFunc(object);
        var item = new Item(object.getMetadata().getResourceVersion(), serialization.asJson(object));
        changed(key, items.put(key, item), object);
    }

    void remove(T object) {
        String key = Cache.metaNamespaceKeyFunc(object);
        changed(key, items.remove(key), null);
    }

    @Nullable
    T get(String key) {
        Item item = items.get(key);
        return item == null ? null : parse(item);
    }

    private void changed(String key, @Nullable Item replaced, @Nullable T after) {
        T before = replaced == null ? null : parse(replaced);
        if (INDEXED.contains(kind)) {
            index(key, before, after);
        }
        Stream.of(before, after).filter(Objects::nonNull).forEach(listener);
    }

    private synchronized void index(String key, @Nullable T before, @Nullable T after) {
        if (before != null) {
            keysBySubject.computeIfPresent(
                    subjectOf(before), (_, keys) -> keys.remove(key) && keys.isEmpty() ? null : keys);
        }
        if (after != null) {
            keysBySubject
                    .computeIfAbsent(subjectOf(after), _ -> new TreeSet<>())
                    .add(key);
        }
    }

    private T parse(Item item) {
        return serialization.unmarshal(item.json(), kind);
    }

    private static String subjectOf(HasMetadata object) {
        return object instanceof Event event
                ? String.valueOf(event.getInvolvedObject().getUid())
                : subject(
                        object.getMetadata().getNamespace(),
                        object.getMetadata().getLabels());
    }
}
