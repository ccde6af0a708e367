package dev.steward.provisioner.application.render;

import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.events.version.ScaleRules;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.StatusMessagePhrases;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides who sets the replicas of each of an application's workloads. */
public final class ReplicaCountOwnershipRules {
    private final DesiredApplication application;
    private final Specification specification;
    private final Set<ObjectRef> autoscalerTargets;

    /** The workload to which an event's {@code scale} applies. */
    private final Optional<ObjectRef> scaled;

    public ReplicaCountOwnershipRules(DesiredApplication application, Specification specification) {
        this.application = application;
        this.specification = specification;
        this.autoscalerTargets = ScaleRules.autoscalers(specification).keySet();
        this.scaled = ScaleRules.scaledWorkload(application.name(), specification);
    }

    /** Where both the manifest and an event's {@code scale} give a number, the newer one counts. */
    DesiredReplicas of(KubernetesObject workload) {
        boolean isScaled = scaled.equals(Optional.of(workload.ref()));
        ApplicationScaled event = isScaled ? application.events().statedScale() : null;
        boolean inManifest = workload.at("spec").has("replicas");
        boolean byEvent = event != null
                && (!inManifest
                        || ScaleRules.overridesManifest(
                                event, application.events().desired()));
        int value = event != null && byEvent ? event.scale() : WorkloadKindHandler.replicas(workload);
        // A removal resets the scale, also if a newer deployment supersedes the removal before it runs.
        boolean wasStated = inManifest || (isScaled && application.events().wasEverScaled());
        if (isAutoscaled(workload.ref()) || !wasStated) {
            return new DesiredReplicas(DesiredReplicas.Source.OTHERS, value);
        }
        return new DesiredReplicas(
                byEvent || !inManifest ? DesiredReplicas.Source.EVENT : DesiredReplicas.Source.MANIFEST, value);
    }

    /** Returns why the scale that an event gave has no effect, if it has none. */
    public Optional<String> whyScaleIsIgnored() {
        ApplicationScaled event = application.events().statedScale();
        long specified = EventVersionPrecedence.version(application.events().desired());
        if (event == null
                || !ScaleRules.overridesManifest(event, application.events().desired())) {
            return Optional.empty();
        }
        if (scaled.isEmpty()) {
            List<KubernetesObject> workloads = specification.scalableObjects();
            return Optional.of(
                    workloads.isEmpty()
                            ? "scale has no effect, because there is no Deployment or StatefulSet"
                            : "scale has no effect, because it could mean " + StatusMessagePhrases.listed(workloads)
                                    + ". Set replicas in the manifests");
        }
        return scaled.filter(workload -> isAutoscaled(workload) && event.version() > specified)
                .map(workload -> "scale has no effect, because an autoscaler sets the replicas of " + workload);
    }

    private boolean isAutoscaled(ObjectRef workload) {
        return autoscalerTargets.contains(workload)
                || (specification.autoscaled() && scaled.map(workload::equals).orElse(true));
    }
}
