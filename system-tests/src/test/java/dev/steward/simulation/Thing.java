package dev.steward.simulation;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import java.util.Set;
import java.util.function.Consumer;

/** An object of the simulated cluster. A stored one is never changed: a write stores a changed copy. */
final class Thing implements Cloneable {
    enum Kind {
        NAMESPACE,
        QUOTA,
        SERVICE_ACCOUNT,
        CLUSTER_ROLE_BINDING,
        SECRET,
        CONFIG_MAP,
        STATEFUL_SET,
        POD,
        CLAIM,
        VOLUME
    }

    /** The namespace is empty for a cluster-scoped object. */
    record Key(Kind kind, String namespace, String name) {}

    /** What a StatefulSet's status says of its pods. */
    record PodCounts(long present, long updated, long ready) {}

    final Key key;
    long uid;
    long resourceVersion;
    /** By its labels. Null if it is someone else's. */
    ModelUuid model;

    ApplicationName application;
    /** The model whose namespace it was made in. */
    ModelUuid homeOf;
    /** The version of the {@code desired} that it was made under. */
    long madeUnder;

    boolean madeLate;
    boolean terminating;
    /** Its controller has done its part: the pod is ready, the claim bound, the quota enforced, the StatefulSet taken up. */
    boolean ready;

    Specification specification;
    KubernetesObject manifest;
    PodCounts podCounts = new PodCounts(0, 0, 0);
    int replicas;
    long generation;
    Template template;

    /** What {@code kubectl rollout undo} goes back to. */
    Template previous;

    /** The template's variables that others own. */
    Set<String> theirVariables = Set.of();

    /** Who has set the replicas, unless Steward has. */
    String scaledBy;

    /** Steward has taken fields over, and has yet to apply the manifest that removes them. */
    boolean reclaimed;

    /** A quota has refused the StatefulSet's last pod. */
    boolean podRefused;

    /** The UID of the Secret that a pod read when it started. */
    long password;

    int ordinal;
    Controller controller;
    /** A pod's StatefulSet, a volume's claim, or a quota's namespace. */
    Thing parent;

    boolean retained;

    Thing(Kind kind, String namespace, String name) {
        key = new Key(kind, namespace, name);
    }

    boolean is(Kind kind) {
        return key.kind() == kind;
    }

    Thing of(ModelUuid owner, ApplicationName name, long version) {
        model = owner;
        application = name;
        madeUnder = version;
        return this;
    }

    Thing changed(Consumer<Thing> change) {
        try {
            var copy = (Thing) super.clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public String toString() {
        return key.kind() + " " + key.namespace() + "/" + key.name() + "#" + uid;
    }
}
