package dev.steward.provisioner.application.observe;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * Reads the Jobs that an application's CronJobs have made, while there is a suspension to begin or to end. They lack
 * Steward's labels, so they are not in the cache.
 */
record DependentReader(
        KindHandlerRegistry kinds, CachingKubernetesObjectReader reader, PodReader pods, DesiredApplication desired) {
    List<ObservedObject> attach(List<ObservedObject> objects) {
        var byOwnerUid = new HashMap<String, List<ObservedObject>>();
        var types = new HashSet<ResourceType>();
        for (ObservedObject object : objects) {
            if (!desired.model().destroying() && (desired.isSuspended() || object.isSuspended())) {
                object.ours()
                        .ifPresent(live -> object.kind().dependentType().ifPresent(type -> {
                            types.add(type);
                            byOwnerUid.put(live.uid(), new ArrayList<>());
                        }));
            }
        }
        for (ResourceType type : types) {
            reader.cluster()
                    .forEach(
                            type,
                            desired.namespace(),
                            Map.of(),
                            live -> live.at("metadata")
                                    .each("ownerReferences", "uid")
                                    .flatMap(uid -> uid.text().map(byOwnerUid::get).stream())
                                    .findFirst()
                                    .ifPresent(found -> found.add(observe(type, live))));
        }
        return objects.stream()
                .map(object -> object.ours()
                        .map(live -> byOwnerUid.get(live.uid()))
                        .map(found -> object.withDependents(
                                found.stream().map(this::withPods).toList()))
                        .orElse(object))
                .toList();
    }

    private ObservedObject observe(ResourceType type, KubernetesObject live) {
        ObjectSyncState state = live.isTerminating() ? ObjectSyncState.TERMINATING : ObjectSyncState.IN_SYNC;
        return new ObservedObject(kinds.of(type), null, live, state, List.of(), null, List.of());
    }

    private ObservedObject withPods(ObservedObject dependent) {
        return dependent.withPods(pods.podsOf(requireNonNull(dependent.live())), null);
    }
}
