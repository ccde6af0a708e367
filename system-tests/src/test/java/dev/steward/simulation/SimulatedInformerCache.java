package dev.steward.simulation;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.InformerSelector;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cache.KubernetesWatchScopes;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The provisioner's cache. The watch of each object lags by any amount, and the replica's own writes can be read at once.
 * What is watched, kept and indexed follows from the real {@link KubernetesWatchScopes} and {@link InformerCacheIndex}.
 */
final class SimulatedInformerCache implements ClusterCache {
    private static final Map<Kind, InformerSelector> SCOPES = new EnumMap<>(Kind.class);

    static {
        KubernetesWatchScopes.ALWAYS.forEach(type ->
                SCOPES.put(Kind.named(type.kind()), KubernetesWatchScopes.of(ProvisionerHarness.KINDS.of(type))));
        SCOPES.put(Kind.EVENT, KubernetesWatchScopes.warnings().findFirst().orElseThrow());
    }

    /** @param isOwnWrite whether it comes from a write of this replica that the watch has yet to show */
    private record Entry(SimulatedObject source, KubernetesObject json, List<String> indexKeys, boolean isOwnWrite) {
        static Entry of(SimulatedObject source, boolean isOwnWrite) {
            KubernetesObject json = SCOPES.get(source.key.kind()).transform().apply(source.json());
            return new Entry(source, json, InformerCacheIndex.keysOf(json), isOwnWrite);
        }
    }

    private final Simulation simulation;
    private final Map<SimulatedObject.Key, Entry> watched = new HashMap<>();
    /** What readers see: the watched objects, with this replica's writes on top. */
    private final Map<SimulatedObject.Key, Entry> visible = new LinkedHashMap<>();
    /** For each object, the versions that the watch has yet to deliver. */
    private final Map<SimulatedObject.Key, List<SimulatedObject>> undelivered = new LinkedHashMap<>();

    private final Runnable onObservation;
    private final BiConsumer<String, List<SimulatedObject>> onLookup;

    /**
     * @param onObservation runs when a run begins to observe an application
     * @param onLookup is told of each index key that is looked up, and of what it finds
     */
    SimulatedInformerCache(
            Simulation simulation, Runnable onObservation, BiConsumer<String, List<SimulatedObject>> onLookup) {
        this.simulation = simulation;
        this.onObservation = onObservation;
        this.onLookup = onLookup;
        simulation.cluster.listeners.add(this::enqueue);
    }

    @Override
    public Optional<KubernetesObject> get(String namespace, ObjectRef object) {
        yieldSometimes();
        return Optional.ofNullable(
                        visible.get(new SimulatedObject.Key(Kind.named(object.kind()), namespace, object.name())))
                .map(Entry::json);
    }

    @Override
    public Optional<KubernetesObject> getOutline(String namespace, ObjectRef object) {
        return get(namespace, object);
    }

    @Override
    public List<KubernetesObject> indexed(String key) {
        yieldSometimes();
        var sources = new ArrayList<SimulatedObject>();
        var found = new ArrayList<KubernetesObject>();
        for (Entry entry : visible.values()) {
            if (entry.indexKeys().contains(key)) {
                sources.add(entry.source());
                found.add(entry.json());
            }
        }
        onLookup.accept(key, sources);
        return found;
    }

    @Override
    public boolean watches(ObjectRef object) {
        return SCOPES.containsKey(Kind.named(object.kind()));
    }

    @Override
    public boolean isCurrent() {
        return true;
    }

    @Override
    public void awaitCurrent(Collection<ObjectRef> objects) {
        simulation.yieldToScheduler();
        onObservation.run();
    }

    /** A deleted object reads as terminating until the watch tells what became of it. */
    void recordOwnWrite(SimulatedKubernetesWrite write) {
        SimulatedObject.Key key = write.target().key;
        Entry known = visible.get(key);
        if (!write.isDelete() && !write.next().is(Kind.EVENT)) {
            visible.put(key, Entry.of(write.next(), true));
        } else if (write.isDelete()
                && known != null
                && known.source().resourceVersion == write.read().resourceVersion) {
            visible.put(key, Entry.of(write.read().changed(it -> it.terminating = true), true));
        }
    }

    /** Makes the cache that of another replica, which has not made the writes that the watch has yet to show. */
    void forgetOwnWrites(Predicate<SimulatedObject> about) {
        for (Entry entry : List.copyOf(visible.values())) {
            if (entry.isOwnWrite() && about.test(entry.source())) {
                visible.compute(entry.source().key, (key, _) -> watched.get(key));
            }
        }
    }

    /** Has the watch deliver every object again, as after a start. */
    void relist() {
        forgetOwnWrites(_ -> true);
        simulation.cluster.objects().forEach(this::enqueue);
    }

    void findSteps(List<Runnable> steps, Consumer<KubernetesObject> listener) {
        if (!undelivered.isEmpty()) {
            steps.add(() -> deliver(simulation.random.among(List.copyOf(undelivered.keySet())), listener));
        }
    }

    private void enqueue(SimulatedObject object) {
        if (isWatched(object)) {
            undelivered.computeIfAbsent(object.key, _ -> new ArrayList<>()).add(object);
        }
    }

    /** Brings one object up to date. As in the real cache, the echo of the replica's own write wakes nothing. */
    private void deliver(SimulatedObject.Key key, Consumer<KubernetesObject> listener) {
        List<SimulatedObject> versions = undelivered.remove(key);
        SimulatedObject live = simulation.cluster.get(key);
        Entry before = visible.get(key);
        boolean isEcho =
                before != null && before.isOwnWrite() && before.source().equals(live) && versions.size() == 1;
        Entry after = live == null || !isWatched(live) ? null : Entry.of(live, false);
        watched.compute(key, (_, _) -> after);
        visible.compute(key, (_, _) -> after);
        for (int i = 0; i < versions.size() && !isEcho; i++) {
            SimulatedObject version = versions.get(i);
            if (i + 1 == versions.size() || versions.get(i + 1).uid != version.uid) {
                listener.accept((after != null && version.equals(live) ? after : Entry.of(version, false)).json());
            }
        }
    }

    private static boolean isWatched(SimulatedObject object) {
        InformerSelector scope = SCOPES.get(object.key.kind());
        return scope != null
                && (scope.labels().isEmpty()
                        || object.model != null
                        || object.key.namespace().equals(GuardRailGenerator.SOURCE_NAMESPACE));
    }

    /** The cache may change in the middle of an observation. To yield at each of its many reads would be too slow. */
    private void yieldSometimes() {
        if (simulation.random.fault(25)) {
            simulation.yieldToScheduler();
        }
    }
}
