package dev.steward.simulation;

import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.Thing.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Stands in for Kubernetes: objects with preconditions, and controllers that each take one small step at a time. */
final class SimulatedCluster {
    final Map<Thing.Key, Thing> things = new LinkedHashMap<>();
    /** Hear of each object that changes or goes. */
    final List<Consumer<Thing>> watchers = new ArrayList<>();

    /** A mutating webhook adds a variable to each StatefulSet that Steward writes. */
    boolean hasWebhook;

    private final Set<String> fullNamespaces = new HashSet<>();
    private final Consumer<Thing> erased;
    private long counter;
    private List<Runnable> moves;

    SimulatedCluster(Consumer<Thing> erased) {
        this.erased = erased;
    }

    Thing get(Kind kind, String namespace, String name) {
        return things.get(new Thing.Key(kind, namespace, name));
    }

    /** Only if it is this model's. */
    Thing namespace(String name, ModelUuid model) {
        Thing namespace = get(Kind.NAMESPACE, "", name);
        return namespace != null && model.equals(namespace.model) ? namespace : null;
    }

    List<Thing> all(Kind kind, String namespace) {
        return things.values().stream()
                .filter(thing -> thing.is(kind) && thing.key.namespace().equals(namespace))
                .toList();
    }

    boolean accepts(Write write) {
        if (write.read() == null) {
            return admits(write.next());
        }
        Thing live = things.get(write.read().key);
        return live != null && live.resourceVersion == write.read().resourceVersion;
    }

    void carryOut(Write write) {
        if (write.next() == null) {
            delete(write.read());
        } else {
            if (hasWebhook && write.next().is(Kind.STATEFUL_SET)) {
                write.next().template = write.next().template.withVariables(List.of("INJECTED"));
            }
            store(write.next());
        }
    }

    void createIfAdmitted(Thing thing) {
        if (admits(thing)) {
            store(thing);
        }
    }

    /** Says whether a quota leaves room for new pods in the namespace. */
    void admitPods(String namespace, boolean admitted) {
        if (admitted ? fullNamespaces.remove(namespace) : fullNamespaces.add(namespace)) {
            moves = null;
        }
    }

    /** Only a pod that has started holds its claim. */
    boolean isHeld(Thing claim) {
        Thing pod = get(Kind.POD, claim.key.namespace(), claim.key.name());
        return pod != null && pod.ready;
    }

    /** What its controllers could do next. */
    List<Runnable> moves() {
        if (moves == null) {
            moves = new ArrayList<>();
            things.values().forEach(this::findMoves);
        }
        return moves;
    }

    /** Returns the resource version of the latest change. */
    long version() {
        return counter;
    }

    Thing.PodCounts countPods(Thing set) {
        List<Thing> pods = all(Kind.POD, set.key.namespace()).stream()
                .filter(pod -> pod.parent.uid == set.uid)
                .toList();
        return new Thing.PodCounts(
                pods.size(),
                pods.stream()
                        .filter(pod -> !pod.terminating && pod.template.equals(set.template))
                        .count(),
                pods.stream().filter(pod -> !pod.terminating && pod.ready).count());
    }

    private boolean admits(Thing thing) {
        String home = thing.key.namespace();
        Thing namespace = get(Kind.NAMESPACE, "", home);
        return !things.containsKey(thing.key)
                && (home.isEmpty() || (namespace != null && !namespace.terminating))
                && !(thing.is(Kind.CLAIM) && all(Kind.QUOTA, home).stream().anyMatch(quota -> quota.ready));
    }

    private void findMoves(Thing thing) {
        String home = thing.key.namespace();
        if (!home.isEmpty() && !thing.terminating && get(Kind.NAMESPACE, "", home).terminating) {
            moves.add(() -> delete(thing));
            return;
        }
        switch (thing.key.kind()) {
            case NAMESPACE ->
                when(
                        thing.terminating
                                && things.keySet().stream()
                                        .noneMatch(key -> key.namespace().equals(thing.key.name())),
                        () -> remove(thing));
            case QUOTA -> {
                when(!thing.ready, () -> store(thing.changed(it -> it.ready = true)));
                when(get(Kind.NAMESPACE, "", home).uid != thing.parent.uid, () -> remove(thing));
            }
            case STATEFUL_SET -> findMovesOfStatefulSet(thing);
            case POD -> {
                Thing owner = things.get(thing.parent.key);
                Thing claim = get(Kind.CLAIM, home, thing.key.name());
                if (thing.terminating) {
                    moves.add(() -> remove(thing));
                } else if (owner == null
                        || owner.uid != thing.parent.uid
                        || (owner.ready
                                && (thing.ordinal >= owner.replicas || !owner.template.equals(thing.template)))) {
                    moves.add(() -> delete(thing));
                } else {
                    Thing secret = get(Kind.SECRET, home, owner.key.name());
                    boolean hasStorage =
                            claim == null ? thing.specification.storage().isEmpty() : claim.ready && !claim.terminating;
                    when(
                            !thing.ready && hasStorage && secret != null,
                            () -> store(thing.changed(it -> {
                                it.ready = true;
                                it.password = secret.uid;
                            })));
                }
            }
            case CLAIM -> {
                when(thing.terminating && !isHeld(thing), () -> remove(thing));
                when(!thing.terminating && !thing.ready, () -> {
                    store(new Thing(Kind.VOLUME, "", "volume-" + thing.uid).changed(it -> it.parent = thing));
                    store(thing.changed(it -> it.ready = true));
                });
            }
            case VOLUME -> {
                Thing claim = things.get(thing.parent.key);
                when(!thing.retained && (claim == null || claim.uid != thing.parent.uid), () -> {
                    erased.accept(thing);
                    remove(thing);
                });
            }
            default -> {}
        }
    }

    /** A unit's claim has the name of its pod. */
    private void findMovesOfStatefulSet(Thing set) {
        Thing.PodCounts counts = countPods(set);
        boolean isFull = fullNamespaces.contains(set.key.namespace());
        boolean refused = isFull && counts.present() < set.replicas;
        when(
                !set.ready || !counts.equals(set.podCounts) || refused != set.podRefused,
                () -> store(set.changed(it -> {
                    it.ready = true;
                    it.podCounts = counts;
                    it.podRefused = refused;
                })));
        if (!set.ready) {
            return;
        }
        for (int ordinal = 0; ordinal < set.replicas; ordinal++) {
            String name = set.key.name() + "-" + ordinal;
            Thing claim = get(Kind.CLAIM, set.key.namespace(), name);
            Thing next = new Thing(
                            claim == null && !set.specification.storage().isEmpty() ? Kind.CLAIM : Kind.POD,
                            set.key.namespace(),
                            name)
                    .of(set.model, set.application, set.madeUnder);
            next.ordinal = ordinal;
            next.parent = set;
            next.specification = set.specification;
            next.template = set.template;
            when(
                    (claim == null || !claim.terminating) && admits(next) && !(isFull && next.is(Kind.POD)),
                    () -> store(next));
        }
    }

    private void when(boolean possible, Runnable move) {
        if (possible) {
            moves.add(move);
        }
    }

    void delete(Thing thing) {
        if (thing.is(Kind.NAMESPACE) || thing.is(Kind.POD) || thing.is(Kind.CLAIM)) {
            store(thing.changed(it -> it.terminating = true));
        } else {
            remove(thing);
        }
    }

    void store(Thing thing) {
        if (thing.is(Kind.STATEFUL_SET)) {
            countGeneration(things.get(thing.key), thing);
        }
        thing.resourceVersion = ++counter;
        if (thing.uid == 0) {
            thing.uid = counter;
            thing.homeOf =
                    thing.key.namespace().isEmpty() ? null : get(Kind.NAMESPACE, "", thing.key.namespace()).model;
        }
        things.put(thing.key, thing);
        changed(thing);
    }

    private static void countGeneration(Thing old, Thing set) {
        boolean hasNewTemplate = old != null && !old.template.equals(set.template);
        if (old == null || hasNewTemplate || old.replicas != set.replicas) {
            set.generation++;
            set.ready = false;
        }
        if (hasNewTemplate) {
            set.previous = old.template;
        }
    }

    private void remove(Thing thing) {
        things.remove(thing.key);
        changed(thing);
    }

    private void changed(Thing thing) {
        moves = null;
        watchers.forEach(watcher -> watcher.accept(thing));
    }
}
