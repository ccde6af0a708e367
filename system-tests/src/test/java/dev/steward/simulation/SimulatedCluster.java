package dev.steward.simulation;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.KubernetesExceptionFixtures;
import dev.steward.simulation.SimulatedObject.Kind;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Stands in for the objects of a Kubernetes cluster, with their preconditions, admission and finalizers. */
final class SimulatedCluster {
    /** Each listener is told of every object that is stored or removed. */
    final List<Consumer<SimulatedObject>> listeners = new ArrayList<>();

    /** A mutating webhook adds a variable to each StatefulSet that Steward writes. */
    boolean hasWebhook;

    private final Map<SimulatedObject.Key, SimulatedObject> objects = new LinkedHashMap<>();
    /** Every version that was ever stored. A resource version is a position in this list, counted from 1. */
    private final List<SimulatedObject> versions = new ArrayList<>();

    private final Clock clock;

    SimulatedCluster(Clock clock) {
        this.clock = clock;
    }

    Collection<SimulatedObject> objects() {
        return objects.values();
    }

    SimulatedObject get(SimulatedObject.Key key) {
        return objects.get(key);
    }

    SimulatedObject get(Kind kind, String namespace, String name) {
        return objects.get(new SimulatedObject.Key(kind, namespace, name));
    }

    /** Returns the namespace of this name, or null unless it is this model's. */
    SimulatedObject namespace(String name, ModelUuid model) {
        SimulatedObject namespace = get(Kind.NAMESPACE, "", name);
        return namespace != null && model.equals(namespace.model) ? namespace : null;
    }

    List<SimulatedObject> all(Kind kind, String namespace) {
        return find(object -> object.is(kind) && object.key.namespace().equals(namespace));
    }

    List<SimulatedObject> find(Predicate<SimulatedObject> test) {
        var found = new ArrayList<SimulatedObject>();
        for (SimulatedObject object : objects.values()) {
            if (test.test(object)) {
                found.add(object);
            }
        }
        return found;
    }

    /** Returns whether the object has been removed, even if another has its name now. */
    boolean isGone(SimulatedObject object) {
        SimulatedObject live = objects.get(object.key);
        return live == null || live.uid != object.uid;
    }

    /** Returns the version from which this JSON was made, even if the object has since changed or gone. */
    SimulatedObject versionOf(KubernetesObject json) {
        return versions.get(Integer.parseInt(json.resourceVersion()) - 1);
    }

    /** Returns the first version of the object that has this UID in its JSON. */
    SimulatedObject withUid(String uid) {
        return versions.get(Integer.parseInt(uid.replace("uid-", "")) - 1);
    }

    /** Returns the resource version of the latest change. */
    long version() {
        return versions.size();
    }

    /** Returns why the API server would refuse the write now. */
    Optional<ClusterException> refusalOf(SimulatedKubernetesWrite write) {
        if (write.read() == null) {
            return Optional.ofNullable(refusalToCreate(write.next().key));
        }
        SimulatedObject live = objects.get(write.read().key);
        if (live == null) {
            return Optional.of(KubernetesExceptionFixtures.NOT_FOUND);
        }
        return live.resourceVersion == write.read().resourceVersion
                ? Optional.empty()
                : Optional.of(KubernetesExceptionFixtures.CONFLICT);
    }

    boolean admits(SimulatedObject.Key key) {
        return refusalToCreate(key) == null;
    }

    /** Carries out a write of Steward's. Nothing reads the Events that Steward records, so they are not kept. */
    void carryOut(SimulatedKubernetesWrite write) {
        if (write.isDelete()) {
            delete(write.read());
        } else if (!write.next().is(Kind.EVENT)) {
            if (hasWebhook && write.next().is(Kind.STATEFUL_SET)) {
                write.next().template = write.next().template.withVariables(List.of("INJECTED"));
            }
            if (write.adopts() && write.next().is(Kind.NAMESPACE)) {
                versions.stream()
                        .filter(object ->
                                object.key.namespace().equals(write.next().key.name()))
                        .forEach(object -> object.namespaceOwner = write.by());
            }
            store(write.next());
        }
    }

    void createIfAdmitted(SimulatedObject object) {
        if (admits(object.key)) {
            store(object);
        }
    }

    /** Returns the pod that mounts this claim, or null. */
    SimulatedObject podOf(SimulatedObject claim) {
        return claim.parent == null ? null : get(Kind.POD, claim.key.namespace(), claim.parent.podName(claim.ordinal));
    }

    /** Returns whether a pod keeps the claim from going. Only a pod that has started does. */
    boolean isHeld(SimulatedObject claim) {
        SimulatedObject pod = podOf(claim);
        return pod != null && pod.ready;
    }

    SimulatedObject.PodCounts countPods(SimulatedObject set) {
        long present = 0;
        long updated = 0;
        long ready = 0;
        for (SimulatedObject pod : objects.values()) {
            if (pod.is(Kind.POD) && pod.parent.uid == set.uid) {
                present++;
                updated += !pod.terminating && pod.template.equals(set.template) ? 1 : 0;
                ready += !pod.terminating && pod.ready ? 1 : 0;
            }
        }
        return new SimulatedObject.PodCounts(present, updated, ready);
    }

    /** Removes the object, or marks it as terminating if a finalizer or a controller has to let it go first. */
    void delete(SimulatedObject object) {
        if (object.hasFinalizer || object.is(Kind.NAMESPACE) || object.is(Kind.POD) || object.is(Kind.CLAIM)) {
            update(object, it -> it.terminating = true);
        } else {
            remove(object);
        }
    }

    void update(SimulatedObject object, Consumer<SimulatedObject> change) {
        store(object.changed(change));
    }

    void store(SimulatedObject object) {
        if (object.is(Kind.STATEFUL_SET)) {
            countGeneration(objects.get(object.key), object);
        }
        versions.add(object);
        object.resourceVersion = versions.size();
        if (object.uid == 0) {
            object.uid = object.resourceVersion;
            object.createdAt = clock.instant().truncatedTo(ChronoUnit.SECONDS);
            object.namespaceOwner =
                    object.key.kind().isNamespaced() ? get(Kind.NAMESPACE, "", object.key.namespace()).model : null;
        }
        objects.put(object.key, object);
        listeners.forEach(listener -> listener.accept(object));
    }

    void remove(SimulatedObject object) {
        objects.remove(object.key);
        listeners.forEach(listener -> listener.accept(object));
    }

    private ClusterException refusalToCreate(SimulatedObject.Key key) {
        if (key.kind().isNamespaced()) {
            SimulatedObject namespace = get(Kind.NAMESPACE, "", key.namespace());
            if (namespace == null) {
                return KubernetesExceptionFixtures.NOT_FOUND;
            }
            if (namespace.terminating
                    || (key.kind() == Kind.CLAIM
                            && all(Kind.QUOTA, key.namespace()).stream()
                                    .anyMatch(quota -> quota.isClaimQuota() && quota.ready))) {
                return KubernetesExceptionFixtures.FORBIDDEN;
            }
        }
        return objects.containsKey(key) ? KubernetesExceptionFixtures.ALREADY_EXISTS : null;
    }

    private static void countGeneration(SimulatedObject old, SimulatedObject set) {
        boolean hasNewTemplate = old != null && !old.template.equals(set.template);
        if (old == null || hasNewTemplate || old.replicas != set.replicas) {
            set.generation++;
            set.ready = false;
        }
        if (hasNewTemplate) {
            set.previousTemplate = old.template;
        }
    }
}
