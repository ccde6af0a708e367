package dev.steward.provisioner.application.observe;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.kinds.ApplyOrder;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.kinds.StatefulSetOrdinals;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the pods of an application's units, workloads and Jobs. */
record PodReader(InformerCacheIndex index, CachingKubernetesObjectReader reader, DesiredApplication desired) {
    /** Returns the units' pods. A pod counts only if it is named like one, as in {@code db-0}, whatever its labels say. */
    List<ObservedPod> units(List<ObservedObject> objects, List<KubernetesObject> owned, boolean onlyObserved) {
        ObjectRef workload = ResourceType.STATEFUL_SET.ref(desired.name().value());
        Stream<KubernetesObject> pods;
        if (onlyObserved) {
            pods = objects.stream()
                    .filter(object -> object.ref().equals(workload))
                    .flatMap(object -> index.podsOf(requireNonNull(object.live())).stream());
        } else if (reader.isFresh()) {
            pods = reader
                    .cluster()
                    .list(
                            ResourceType.POD,
                            desired.namespace(),
                            StewardLabels.of(desired.modelUuid(), desired.name()),
                            PodSummary::of)
                    .stream();
        } else {
            pods = owned.stream().filter(object -> ResourceType.POD.describes(object.ref()));
        }
        return pods.filter(pod -> StatefulSetOrdinals.stem(pod.name()).equals(workload.name()))
                .map(ObservedPod::new)
                .sorted(comparingInt(ObservedPod::ordinal))
                .toList();
    }

    ObservedObject attach(ObservedObject object, List<ObservedPod> units, boolean onlyObserved) {
        KubernetesObject live = onlyObserved ? object.live() : object.ours().orElse(null);
        if (live == null || object.kind().order() != ApplyOrder.WORKLOAD) {
            return object;
        }
        List<ObservedPod> pods = object.isStated() ? podsOf(live) : units;
        return object.withPods(
                pods,
                index.lastWarningAbout(live)
                        .filter(event -> isNewerThan(event, pods))
                        .flatMap(event -> event.at().text("message"))
                        .orElse(null));
    }

    /** Only a suspension rests on a fresh read of a stated object's pods. An object without a selector has none of its own. */
    List<ObservedPod> podsOf(KubernetesObject workload) {
        if (!reader.isFresh() || !desired.isSuspended() || !workload.at("spec").has("selector")) {
            return index.podsOf(workload).stream().map(ObservedPod::new).toList();
        }
        var labels = new HashMap<String, String>();
        workload.at("spec", "selector", "matchLabels")
                .fields()
                .forEach((key, value) -> labels.put(key, value.toString()));
        return reader.cluster().list(ResourceType.POD, desired.namespace(), labels, PodSummary::of).stream()
                .filter(pod -> PodSummary.workloadOf(pod).equals(Optional.of(workload.ref())))
                .map(ObservedPod::new)
                .toList();
    }

    /** Both times are whole seconds in UTC, so their texts sort as they do. */
    private static boolean isNewerThan(KubernetesObject event, List<ObservedPod> pods) {
        String time = event.at().text("lastTimestamp").orElse("");
        return pods.stream()
                .allMatch(pod -> pod.summary()
                                .at("metadata")
                                .text("creationTimestamp")
                                .orElse("")
                                .compareTo(time)
                        <= 0);
    }
}
