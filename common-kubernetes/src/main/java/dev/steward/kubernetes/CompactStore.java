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

/** An informer's store. What Steward's own writes returned lies on top, until the watch has come that far. */
final class CompactStore {
    private final Map<String, CachedObject> watched = new ConcurrentHashMap<>();
    private final Map<String, CachedObject> written = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> keysByIndex = new ConcurrentHashMap<>();
    private final UnaryOperator<KubernetesObject> transform;
    private final Function<KubernetesObject, List<String>> indexer;
    private final Consumer<KubernetesObject> listener;
    private volatile long version;

    /** The watch must reach this version, because of what Steward has written. */
    private final AtomicLong owedVersion = new AtomicLong();

    /** @param listener hears of an object's old and new state, once the change can be read */
    CompactStore(
            UnaryOperator<KubernetesObject> transform,
            Function<KubernetesObject, List<String>> indexer,
            Consumer<KubernetesObject> listener) {
        this.transform = transform;
        this.indexer = indexer;
        this.listener = listener;
    }

    Optional<KubernetesObject> find(String namespace, String name) {
        return entry(keyOf(namespace, name)).map(CachedObject::parse);
    }

    Optional<KubernetesObject> findOutline(String namespace, String name) {
        return entry(keyOf(namespace, name)).map(CachedObject::parseOutline);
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
                .map(CachedObject::parse);
    }

    void recordWrite(KubernetesObject result) {
        CachedObject entry = compact(transform.apply(result));
        String key = keyOf(result);
        owedVersion.accumulateAndGet(entry.version(), Math::max);
        CachedObject known = watched.get(key);
        if (entry.version() > version && (known == null || known.version() < entry.version())) {
            written.put(key, entry);
        }
    }

    /** A delete returns no version, so the deleted one reads as terminating until the watch tells what became of it. */
    void recordDelete(KubernetesObject deleted) {
        CachedObject terminating = compact(transform.apply(deleted).with("pending", "metadata", "deletionTimestamp"));
        owedVersion.accumulateAndGet(terminating.version() + 1, Math::max);
        for (Map<String, CachedObject> entries : List.of(written, watched)) {
            entries.computeIfPresent(
                    keyOf(deleted), (_, known) -> known.version() == terminating.version() ? terminating : known);
        }
    }

    /** Returns a task that forgets the writes made so far. Run it once a listing that began later has ended. */
    Runnable forgetWritesLater() {
        owedVersion.set(0);
        Map<String, CachedObject> earlier = Map.copyOf(written);
        return () -> earlier.forEach(written::remove);
    }

    /** Returns whether the watch has yet to show one of Steward's writes. */
    boolean awaitsEcho() {
        return owedVersion.get() > version;
    }

    void forgetWatchedWrites() {
        written.values().removeIf(entry -> entry.version() <= version);
    }

    /** Returns the resource version that the last list or the watch has reached. */
    long version() {
        return version;
    }

    void reach(long next) {
        version = next;
    }

    /** Returns the object's key. */
    String put(KubernetesObject whole) {
        String key = keyOf(whole);
        KubernetesObject object = transform.apply(whole);
        CachedObject next = compact(object);
        CachedObject before = watched.put(key, next);
        reindex(key, before, next);
        CachedObject write = written.get(key);
        if (write != null && write.version() <= next.version()) {
            written.remove(key, write);
        }
        boolean isEcho = write != null && write.version() == next.version();
        if (!isEcho && (before == null || !before.hasContentOf(next))) {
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
        CachedObject before = watched.remove(key);
        if (before != null) {
            reindex(key, before, null);
            listener.accept(before.parse());
        }
    }

    private Optional<CachedObject> entry(String key) {
        CachedObject write = written.get(key);
        return write != null && write.version() > version ? Optional.of(write) : Optional.ofNullable(watched.get(key));
    }

    private CachedObject compact(KubernetesObject object) {
        return new CachedObject(object, indexer.apply(object));
    }

    private void reindex(String key, @Nullable CachedObject before, @Nullable CachedObject after) {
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
