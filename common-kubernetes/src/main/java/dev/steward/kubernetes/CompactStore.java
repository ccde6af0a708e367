package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * An informer's store. It holds each object as the bytes of its JSON, in a fraction of the room that parsed objects
 * take. What Steward's own writes returned lies on top, until the watch has come that far.
 */
final class CompactStore implements ItemStore<GenericKubernetesResource> {
    /** The JSON leaves out the resource version, so that equal bytes mean that nothing of interest has changed. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Entry(long version, byte[] json, List<String> indexKeys) {
        KubernetesObject parse() {
            return JsonMapper.shared()
                    .readValue(json, KubernetesObject.class)
                    .with(Long.toString(version), "metadata", "resourceVersion");
        }
    }

    private final Map<String, Entry> watched = new ConcurrentHashMap<>();
    private final Map<String, Entry> written = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> keysByIndex = new ConcurrentHashMap<>();
    private final Function<GenericKubernetesResource, KubernetesObject> converter;
    private final UnaryOperator<KubernetesObject> transform;
    private final Function<KubernetesObject, List<String>> indexer;
    private final Consumer<KubernetesObject> listener;
    private final LongSupplier watchedVersion;

    /** The watch must reach this version, because of what Steward has written. */
    private final AtomicLong owedVersion = new AtomicLong();

    /** @param listener hears of an object's old and new state, once the change can be read */
    CompactStore(
            Function<GenericKubernetesResource, KubernetesObject> converter,
            UnaryOperator<KubernetesObject> transform,
            Function<KubernetesObject, List<String>> indexer,
            Consumer<KubernetesObject> listener,
            LongSupplier watchedVersion) {
        this.converter = converter;
        this.transform = transform;
        this.indexer = indexer;
        this.listener = listener;
        this.watchedVersion = watchedVersion;
    }

    Optional<KubernetesObject> find(String namespace, String name) {
        return entry(Cache.namespaceKeyFunc(namespace, name)).map(Entry::parse);
    }

    Stream<KubernetesObject> indexed(String indexKey) {
        // A write is read first: the watch indexes an object before it forgets the write.
        List<String> justWritten = written.entrySet().stream()
                .filter(write -> write.getValue().indexKeys().contains(indexKey))
                .map(Map.Entry::getKey)
                .toList();
        return Stream.concat(justWritten.stream(), keysByIndex.getOrDefault(indexKey, Set.of()).stream())
                .distinct()
                .sorted()
                .flatMap(key -> entry(key).stream())
                .filter(entry -> entry.indexKeys().contains(indexKey))
                .map(Entry::parse);
    }

    void recordWrite(KubernetesObject result) {
        Entry entry = compact(transform.apply(result));
        String key = Cache.namespaceKeyFunc(result.namespace(), result.name());
        owedVersion.accumulateAndGet(entry.version(), Math::max);
        Entry known = watched.get(key);
        if (entry.version() > watchedVersion.getAsLong() && (known == null || known.version() < entry.version())) {
            written.put(key, entry);
        }
    }

    /** A delete returns no version, so the deleted one reads as terminating until the watch tells what became of it. */
    void recordDelete(KubernetesObject deleted) {
        Entry terminating = compact(transform.apply(deleted).with("pending", "metadata", "deletionTimestamp"));
        owedVersion.accumulateAndGet(terminating.version() + 1, Math::max);
        for (Map<String, Entry> entries : List.of(written, watched)) {
            entries.computeIfPresent(
                    Cache.namespaceKeyFunc(deleted.namespace(), deleted.name()),
                    (_, known) -> known.version() == terminating.version() ? terminating : known);
        }
    }

    /** Returns a task that forgets the writes made so far. Run it once a listing that began later has ended. */
    Runnable forgetWritesLater() {
        owedVersion.set(0);
        Map<String, Entry> earlier = Map.copyOf(written);
        return () -> earlier.forEach(written::remove);
    }

    /** Returns whether the watch has yet to show one of Steward's writes. */
    boolean awaitsEcho() {
        return owedVersion.get() > watchedVersion.getAsLong();
    }

    void forgetWatchedWrites() {
        written.values().removeIf(entry -> entry.version() <= watchedVersion.getAsLong());
    }

    @Override
    public @Nullable GenericKubernetesResource put(String key, GenericKubernetesResource resource) {
        KubernetesObject object = transform.apply(converter.apply(resource));
        Entry next = compact(object);
        Entry before = watched.put(key, next);
        reindex(key, before, next);
        Entry write = written.get(key);
        if (write != null && write.version() <= next.version()) {
            written.remove(key, write);
        }
        boolean isEcho = write != null && write.version() == next.version();
        if (!isEcho && (before == null || !Arrays.equals(before.json(), next.json()))) {
            if (before != null && !before.indexKeys().equals(next.indexKeys())) {
                listener.accept(before.parse());
            }
            listener.accept(object);
        }
        return stub(key, before);
    }

    @Override
    public @Nullable GenericKubernetesResource remove(String key) {
        Entry before = watched.remove(key);
        if (before != null) {
            reindex(key, before, null);
            listener.accept(before.parse());
        }
        return stub(key, before);
    }

    @Override
    public String getKey(GenericKubernetesResource resource) {
        return Cache.metaNamespaceKeyFunc(resource);
    }

    @Override
    public @Nullable GenericKubernetesResource get(String key) {
        return stub(key, watched.get(key));
    }

    @Override
    public Stream<String> keySet() {
        return watched.keySet().stream();
    }

    @Override
    public Stream<GenericKubernetesResource> values() {
        return keySet().flatMap(key -> Stream.ofNullable(get(key)));
    }

    @Override
    public int size() {
        return watched.size();
    }

    @Override
    public boolean isFullState() {
        return false;
    }

    private Optional<Entry> entry(String key) {
        Entry write = written.get(key);
        return write != null && write.version() > watchedVersion.getAsLong()
                ? Optional.of(write)
                : Optional.ofNullable(watched.get(key));
    }

    private Entry compact(KubernetesObject object) {
        KubernetesObject kept = FieldManagers.withoutFieldSets(object).without("metadata", "resourceVersion");
        return new Entry(
                Long.parseLong(object.resourceVersion()),
                JsonMapper.shared().writeValueAsBytes(kept.json()),
                indexer.apply(object));
    }

    private void reindex(String key, @Nullable Entry before, @Nullable Entry after) {
        List<String> kept = after == null ? List.of() : after.indexKeys();
        kept.forEach(index -> keysByIndex
                .computeIfAbsent(index, _ -> ConcurrentHashMap.newKeySet(1))
                .add(key));
        for (String index : before == null ? List.<String>of() : before.indexKeys()) {
            if (!kept.contains(index)) {
                keysByIndex.computeIfPresent(index, (_, keys) -> keys.remove(key) && keys.isEmpty() ? null : keys);
            }
        }
    }

    /** The informer itself reads only an object's key and version. */
    private static @Nullable GenericKubernetesResource stub(String key, @Nullable Entry entry) {
        if (entry == null) {
            return null;
        }
        int slash = key.indexOf('/');
        var metadata = new ObjectMeta();
        metadata.setNamespace(slash < 0 ? null : key.substring(0, slash));
        metadata.setName(key.substring(slash + 1));
        metadata.setResourceVersion(Long.toString(entry.version()));
        var stub = new GenericKubernetesResource();
        stub.setMetadata(metadata);
        return stub;
    }
}
