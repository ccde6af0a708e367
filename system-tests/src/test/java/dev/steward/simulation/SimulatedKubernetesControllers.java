package dev.steward.simulation;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Stands in for Kubernetes' own controllers and the kubelet. Each takes one small step at a time. */
final class SimulatedKubernetesControllers {
    private final SimulatedCluster cluster;
    private final Consumer<SimulatedObject> onErased;
    private final Set<String> fullNamespaces = new HashSet<>();
    /** This is null when the cluster has changed since the steps were found. */
    private List<Runnable> steps;

    /** @param onErased is told of each volume whose data is about to be erased */
    SimulatedKubernetesControllers(SimulatedCluster cluster, Consumer<SimulatedObject> onErased) {
        this.cluster = cluster;
        this.onErased = onErased;
        cluster.listeners.add(_ -> steps = null);
    }

    /** Makes a quota leave no room for new pods in the namespace. */
    void refusePods(String namespace) {
        fullNamespaces.add(namespace);
        steps = null;
    }

    void admitAllPods() {
        fullNamespaces.clear();
        steps = null;
    }

    /** Returns what the controllers could do next. */
    List<Runnable> steps() {
        if (steps == null) {
            steps = new ArrayList<>();
            cluster.objects().forEach(this::findSteps);
        }
        return steps;
    }

    private void findSteps(SimulatedObject object) {
        if (object.terminating) {
            when(mayGo(object), () -> cluster.remove(object));
            return;
        }
        SimulatedObject namespace =
                object.key.kind().isNamespaced() ? cluster.get(Kind.NAMESPACE, "", object.key.namespace()) : null;
        if (namespace != null && namespace.terminating) {
            steps.add(() -> cluster.delete(object));
            return;
        }
        switch (object.key.kind()) {
            case QUOTA -> {
                Map<String, Object> hard = object.manifest.at("spec", "hard").fields();
                when(
                        !hard.equals(object.enforcedQuota),
                        () -> cluster.update(object, it -> {
                            it.ready = true;
                            it.enforcedQuota = hard;
                        }));
                when(cluster.isGone(object.parent), () -> cluster.delete(object));
            }
            case LIMIT_RANGE, NETWORK_POLICY -> when(cluster.isGone(object.parent), () -> cluster.delete(object));
            case EVENT -> when(cluster.isGone(object.parent), () -> cluster.remove(object));
            case STATEFUL_SET -> findStatefulSetSteps(object);
            case POD -> findPodSteps(object);
            case CLAIM -> when(!object.ready, () -> bind(object));
            case VOLUME ->
                when(!object.retained && cluster.isGone(object.parent), () -> {
                    onErased.accept(object);
                    cluster.delete(object);
                });
            default -> {}
        }
    }

    private boolean mayGo(SimulatedObject object) {
        return !object.hasFinalizer
                && switch (object.key.kind()) {
                    case NAMESPACE ->
                        cluster.find(other -> other.key.namespace().equals(object.key.name()))
                                .isEmpty();
                    case CLAIM -> !cluster.isHeld(object);
                    default -> true;
                };
    }

    private void bind(SimulatedObject claim) {
        cluster.store(SimulatedObject.foreign(Kind.VOLUME, "", "volume-" + claim.uid)
                .changed(volume -> volume.parent = claim));
        cluster.update(claim, it -> it.ready = true);
    }

    private void findPodSteps(SimulatedObject pod) {
        SimulatedObject set = cluster.get(pod.parent.key);
        if (cluster.isGone(pod.parent)
                || (set.ready && (pod.ordinal >= set.replicas || !set.template.equals(pod.template)))) {
            steps.add(() -> cluster.delete(pod));
        } else if (!pod.ready) {
            String claimName = set.claimName(pod.ordinal);
            SimulatedObject claim = cluster.get(Kind.CLAIM, pod.key.namespace(), claimName);
            boolean hasStorage = claimName == null || (claim != null && claim.ready && !claim.terminating);
            SimulatedObject secret = pod.application == null
                    ? null
                    : cluster.get(Kind.SECRET, pod.key.namespace(), ResourceNames.configSecret(pod.application));
            when(
                    hasStorage && (secret != null || pod.application == null),
                    () -> cluster.update(pod, it -> {
                        it.ready = true;
                        it.secretUid = secret == null ? 0 : secret.uid;
                    }));
        }
    }

    private void findStatefulSetSteps(SimulatedObject set) {
        String namespace = set.key.namespace();
        SimulatedObject.PodCounts counts = cluster.countPods(set);
        boolean isFull = fullNamespaces.contains(namespace);
        boolean refused = isFull && counts.present() < set.replicas;
        when(
                !set.ready || !counts.equals(set.podCounts) || refused != set.podRefused,
                () -> updateStatus(set, counts, refused));
        for (int next = 0; set.ready && next < set.replicas; next++) {
            int ordinal = next;
            String claimName = set.claimName(ordinal);
            SimulatedObject claim = cluster.get(Kind.CLAIM, namespace, claimName);
            if (claimName != null && claim == null) {
                when(
                        cluster.admits(new SimulatedObject.Key(Kind.CLAIM, namespace, claimName)),
                        () -> createFor(set, ordinal, set.claimTemplate().orElseThrow(), claimName));
            } else if (!isFull && (claim == null || !claim.terminating)) {
                String podName = set.podName(ordinal);
                when(
                        cluster.admits(new SimulatedObject.Key(Kind.POD, namespace, podName)),
                        () -> createFor(set, ordinal, podManifest(set), podName));
            }
        }
    }

    /** A StatefulSet tells of a refused pod only in an Event. */
    private void updateStatus(SimulatedObject set, SimulatedObject.PodCounts counts, boolean refused) {
        if (refused) {
            cluster.store(SimulatedObject.foreign(Kind.EVENT, set.key.namespace(), set.key.name() + "." + set.uid)
                    .changed(event -> event.parent = set));
        }
        cluster.update(set, it -> {
            it.ready = true;
            it.podCounts = counts;
            it.podRefused = refused;
        });
    }

    private static KubernetesObject podManifest(SimulatedObject set) {
        return ResourceType.POD
                .named("")
                .with(set.manifest.at("spec", "template", "metadata", "labels").value(), "metadata", "labels");
    }

    private void createFor(SimulatedObject set, int ordinal, KubernetesObject template, String name) {
        var object = new SimulatedObject(
                template.withAll(Map.of("name", name, "namespace", set.key.namespace()), "metadata"));
        object.ordinal = ordinal;
        object.parent = set;
        object.template = set.template;
        object.desiredVersion = set.desiredVersion;
        cluster.store(object);
    }

    private void when(boolean isPossible, Runnable step) {
        if (isPossible) {
            steps.add(step);
        }
    }
}
