package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An informer's store. The results of Steward's own writes take precedence over watched objects until the watch has
 * reached their resource versions.
 */
final class InformerStore {
    private final Map<String, SerializedCacheEntry> watched = new ConcurrentHashMap<>();
    private final Map<String, SerializedCacheEntry> written = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> keysByIndex = new ConcurrentHashMap<>();
    private final UnaryOperator<KubernetesObject> transform;
    private final Function<KubernetesObject, List<String>> indexer;
    private final Consumer<KubernetesObject> listener;
    private volatile long version;

    /** The watch must reach this resource version to have shown all of Steward's own writes. */
    private final AtomicLong lastWriteVersion = new AtomicLong();

    /**
     * @param listener is called with a changed object once the change can be read, and also with its old state if the
     * index keys differ
     */
    InformerStore(
            UnaryOperator<KubernetesObject> transform,
            Function<KubernetesObject, List<String>> indexer,
            Consumer<KubernetesObject> listener) {
        this.transform = transform;
        this.indexer = indexer;
        this.listener = listener;
    }

    Optional<KubernetesObject> find(String namespace, String name) {
        return entry(keyOf(namespace, name)).map(SerializedCacheEntry::parse);
    }

    Optional<KubernetesObject> findOutline(String namespace, String name) {
        return entry(keyOf(namespace, name)).map(SerializedCacheEntry::parseOutline);
    }

    Stream<KubernetesObject> indexed(String indexKey) {
        // The writes are read first, because the watch indexes an object before it forgets the write.
        List<String> justWritten = written.entrySet().stream()
                .filter(write -> write.getValue().indexKeys().contains(indexKey))
                .map(Map.Entry::getKey)
                .toList();
        return Stream.concat(justWritten.stream(), keysByIndex.getOrDefault(indexKey, Set.of()).stream())
                .distinct()
                .sorted()
                .flatMap(key -> entry(key).stream())
                .filter(entry -> entry.indexKeys().contains(indexKey))
                .map(SerializedCacheEntry::parse);
    }

    void recordWrite(KubernetesObject result) {
        SerializedCacheEntry entry = compact(transform.apply(result));
        String key = keyOf(result);
        lastWriteVersion.accumulateAndGet(entry.version(), Math::max);
        SerializedCacheEntry known = watched.get(key);
        if (entry.version() > version && (known == null || known.version() < entry.version())) {
            written.put(key, entry);
        }
    }

    /**
     * Marks the object as terminating until the watch reports what became of it, because a delete returns no resource
     * version.
     */
    void recordDelete(KubernetesObject deleted) {
        SerializedCacheEntry terminating =
                compact(transform.apply(deleted).with("pending", "metadata", "deletionTimestamp"));
        lastWriteVersion.accumulateAndGet(terminating.version() + 1, Math::max);
        for (Map<String, SerializedCacheEntry> entries : List.of(written, watched)) {
            entries.computeIfPresent(
                    keyOf(deleted), (_, known) -> known.version() == terminating.version() ? terminating : known);
        }
    }

    /** Returns a task that forgets the writes made so far. Run it once a listing that began later has ended. */
    Runnable forgetWritesLater() {
        lastWriteVersion.set(0);
        Map<String, SerializedCacheEntry> earlier = Map.copyOf(written);
        return () -> earlier.forEach(written::remove);
    }

    /** Returns whether the watch has yet to show one of Steward's writes. */
    boolean isBehindOwnWrites() {
        return lastWriteVersion.get() > version;
    }

    void forgetWatchedWrites() {
        written.values().removeIf(entry -> entry.version() <= version);
    }

    /** Returns the resource version that the last list or the watch has reached. */
    long version() {
        return version;
    }

    void advanceTo(long next) {
        version = next;
    }

    /** Stores a listed or watched object, and returns its key. */
    String put(KubernetesObject whole) {
        String key = keyOf(whole);
        KubernetesObject object = transform.apply(whole);
        SerializedCacheEntry next = compact(object);
        SerializedCacheEntry before = watched.put(key, next);
        reindex(key, before, next);
        SerializedCacheEntry write = written.get(key);
        if (write != null && write.version() <= next.version()) {
            written.remove(key, write);
        }
        boolean isOwnWrite = write != null && write.version() == next.version();
        if (!isOwnWrite && (before == null || !before.hasContentOf(next))) {
            if (before != null && !before.indexKeys().equals(next.indexKeys())) {
                listener.accept(before.parse());
            }
            listener.accept(object);
        }
        return key;
    }

    void remove(KubernetesObject object) {
        remove(keyOf(object));
    }

    void retainOnly(Set<String> keys) {
        watched.keySet().stream().filter(key -> !keys.contains(key)).toList().forEach(this::remove);
    }

    private void remove(String key) {
        SerializedCacheEntry before = watched.remove(key);
        if (before != null) {
            reindex(key, before, null);
            listener.accept(before.parse());
        }
    }

    private Optional<SerializedCacheEntry> entry(String key) {
        SerializedCacheEntry write = written.get(key);
        return write != null && write.version() > version ? Optional.of(write) : Optional.ofNullable(watched.get(key));
    }

    private SerializedCacheEntry compact(KubernetesObject object) {
        return new SerializedCacheEntry(object, indexer.apply(object));
    }

    private void reindex(String key, @Nullable SerializedCacheEntry before, @Nullable SerializedCacheEntry after) {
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

    private static String keyOf(KubernetesObject object) {
        return keyOf(object.namespace(), object.name());
    }

    private static String keyOf(String namespace, String name) {
        return namespace + "/" + name;
    }
}
