package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind that keeps pods running from the template in {@code spec.template}, and rolls them when it changes. */
public abstract class WorkloadKindHandler extends KindHandler {
    /** The annotation on a pod template that holds the specification's {@code restartToken}. */
    public static final String RESTART_TOKEN = "steward/restart-token";

    WorkloadKindHandler(ResourceType type) {
        super(type, ApplyOrder.WORKLOAD);
    }

    /** Returns whether the workload's controller has seen its present specification. */
    public static boolean isObserved(KubernetesObject live) {
        return live.at("status").number(-1, "observedGeneration")
                >= live.at("metadata").number(0, "generation");
    }

    public static int replicas(KubernetesObject workload) {
        return (int) workload.at("spec").number(1, "replicas");
    }

    public static Map<String, String> selectorLabels(KubernetesObject workload) {
        var labels = new HashMap<String, String>();
        workload.at("spec", "selector", "matchLabels")
                .fields()
                .forEach((key, value) -> labels.put(key, value.toString()));
        return labels;
    }

    /** Returns the fields of {@code spec} that a change of scale sets. */
    public Map<String, Object> scaleFields(int replicas) {
        return Map.of("replicas", replicas);
    }

    /** Returns the pods that hold up a rollout until someone deletes them. */
    public Stream<ObservedPod> stuckPods(KubernetesObject live, List<ObservedPod> pods) {
        return Stream.empty();
    }

    /** Returns the pods of a suspended workload that its controller may never delete. */
    public Stream<ObservedPod> podsThatBlockStopping(KubernetesObject live, List<ObservedPod> pods) {
        return Stream.empty();
    }

    @Override
    public Optional<SuspensionSwitch> suspensionSwitch() {
        return Optional.of(SuspensionSwitch.REPLICAS);
    }

    @Override
    public boolean hasStopped(KubernetesObject live) {
        return isObserved(live) && live.at("status").number(0, "replicas") == 0;
    }

    @Override
    public final Optional<Condition> unready(KubernetesObject live) {
        return isObserved(live) ? unfinishedRollout(live) : notYetObserved();
    }

    @Override
    public List<ObservedPod> currentPods(KubernetesObject live, List<ObservedPod> pods) {
        return isObserved(live) ? pods : List.of();
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        return PodTemplate.forUpdate(desired, live, "spec", "template");
    }

    @Override
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        // Dropping a label changes a selector too, so each must include the other.
        return firstChanged(desired, live, "spec.selector").or(() -> firstChanged(live, desired, "spec.selector"));
    }

    @Override
    public List<PodTemplate> podTemplates(KubernetesObject object) {
        return List.of(new PodTemplate(object.at("spec", "template")));
    }

    /** Returns what the rollout waits for. It is called only once the status reflects the present generation. */
    abstract Optional<Condition> unfinishedRollout(KubernetesObject live);

    static Optional<Condition> awaitPods(long wanted, long updated, long available, long present) {
        if (updated < wanted) {
            return waiting(updated + " of " + wanted + " pods are up to date");
        }
        if (available < wanted) {
            return waiting(available + " of " + wanted + " pods are available");
        }
        return present > wanted ? waiting("pods that are no longer wanted have yet to go") : Optional.empty();
    }
}
