package dev.steward.provisioner.application.observe;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.kinds.ApplyOrder;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.kinds.StatefulSetOrdinals;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the pods of an application's units, workloads and Jobs. */
record PodReader(
        InformerCacheIndex index,
        CachingKubernetesObjectReader reader,
        DesiredApplication desired,
        ModelUuid modelOfUnits) {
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
                            StewardLabels.of(modelOfUnits, desired.name()),
                            PodSummary::of)
                    .stream();
        } else {
            pods = (modelOfUnits.equals(desired.modelUuid())
                            ? owned
                            : index.ownedBy(new ResourceOwner(modelOfUnits, desired.name())))
                    .stream()
                            .filter(object -> ResourceType.POD.describes(object.ref())
                                    && object.namespace().equals(desired.namespace()));
        }
        return pods.filter(pod -> StatefulSetOrdinals.stem(pod.name()).equals(workload.name()))
                // A pod with an earlier model's labels is a unit only through its controller.
                .filter(pod ->
                        onlyObserved || modelOfUnits.equals(desired.modelUuid()) || isControlledByOwn(pod, objects))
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
        Map<String, String> labels = WorkloadKindHandler.selectorLabels(workload);
        return reader.cluster().list(ResourceType.POD, desired.namespace(), labels, PodSummary::of).stream()
                .filter(pod -> PodSummary.workloadOf(pod).equals(Optional.of(workload.ref())))
                .map(ObservedPod::new)
                .toList();
    }

    private static boolean isControlledByOwn(KubernetesObject pod, List<ObservedObject> objects) {
        return pod.at("metadata")
                .each("ownerReferences")
                .anyMatch(owner -> objects.stream()
                        .flatMap(object -> object.ours().stream())
                        .anyMatch(live -> owner.is(live.uid(), "uid")));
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
