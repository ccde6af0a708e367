package dev.steward.provisioner.kinds;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Set;

public final class HorizontalPodAutoscalerKind extends ObjectKind {
    private static final ResourceType TYPE = new ResourceType("autoscaling/v2", "HorizontalPodAutoscaler");

    HorizontalPodAutoscalerKind() {
        super(TYPE, ApplyOrder.OTHER);
    }

    /** Returns the workloads whose replicas one of these objects sets. */
    public static Set<ObjectRef> targetsAmong(List<KubernetesObject> objects) {
        return objects.stream()
                .filter(object -> TYPE.describes(object.ref()))
                .map(autoscaler -> autoscaler.at("spec", "scaleTargetRef"))
                .map(target -> ObjectRef.of(
                        target.text("apiVersion").orElse("apps/v1"),
                        target.text("kind").orElse(""),
                        target.text("name").orElse("")))
                .collect(toSet());
    }

    @Override
    public KubernetesObject cached(KubernetesObject live) {
        return live.without("status");
    }
}
