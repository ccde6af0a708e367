package dev.steward.provisioner.application.render;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.KubernetesJobRunRecord;
import dev.steward.provisioner.kinds.JobKindHandler;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Renders the short form and the {@code objects} into one list, so that the planner needs only one set of rules for both. */
public final class ManifestRenderer {
    /** The server sets these, so they are in a manifest only because it was exported from a cluster. */
    private static final List<String> SERVER_METADATA = List.of(
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "managedFields",
            "selfLink");

    private final KindHandlerRegistry kinds;

    public ManifestRenderer(KindHandlerRegistry kinds) {
        this.kinds = kinds;
    }

    /**
     * Returns an empty list while Steward should make no objects for the application.
     *
     * @param password the one that the config Secret has, or a new one
     * @param modelOfUnits the {@linkplain ResourceOwnershipMarkers#modelOfUnits model in the labels of the units' pods}
     */
    public List<DesiredObject> render(
            DesiredApplication application,
            String password,
            ModelUuid modelOfUnits,
            Map<String, KubernetesJobRunRecord> jobs) {
        Specification specification = application.specification();
        if (specification == null || specification.statusOnly()) {
            return List.of();
        }
        var replicaRules = new ReplicaCountOwnershipRules(application, specification);
        Set<ObjectRef> scalable = specification.scalableObjects().stream()
                .map(KubernetesObject::ref)
                .collect(toSet());
        var rendered = new ArrayList<DesiredObject>();
        if (specification.hasUnits()) {
            for (KubernetesObject object : new ShortFormRenderer(
                            application, specification, StewardLabels.of(modelOfUnits, application.name()))
                    .objects(password)) {
                rendered.add(
                        ResourceType.STATEFUL_SET.describes(object.ref())
                                ? scalable(object, replicaRules)
                                : new DesiredObject(object, null, false));
            }
        }
        List<KubernetesObject> stated = specification.objects().stream()
                .map(object -> stated(object, application, specification))
                .toList();
        for (KubernetesObject object : stated) {
            rendered.add(
                    scalable.contains(object.ref())
                            ? scalable(object, replicaRules)
                            : ResourceType.JOB.describes(object.ref())
                                    ? job(object, jobs.get(object.name()))
                                    : new DesiredObject(object, null, false));
        }
        JobHistoryConfigMap.render(application.name(), stated, jobs)
                .map(history -> new DesiredObject(stated(history, application, specification), null, false))
                .ifPresent(rendered::add);
        return List.copyOf(rendered);
    }

    private KubernetesObject stated(
            KubernetesObject object, DesiredApplication application, Specification specification) {
        var metadata = new LinkedHashMap<>(object.at("metadata").fields());
        SERVER_METADATA.forEach(metadata::remove);
        metadata.put("namespace", application.namespace());
        KindHandler kind = kinds.of(ResourceType.of(object));
        KubernetesObject labelled = ResourceOwnershipMarkers.on(
                object.without("status").with(metadata, "metadata"), application.modelUuid(), application.name());
        String token = specification.restartToken();
        return kind.render(
                kind instanceof WorkloadKindHandler && token != null
                        ? labelled.with(
                                token, "spec", "template", "metadata", "annotations", WorkloadKindHandler.RESTART_TOKEN)
                        : labelled);
    }

    private static DesiredObject scalable(KubernetesObject workload, ReplicaCountOwnershipRules rules) {
        DesiredReplicas replicas = rules.of(workload);
        return new DesiredObject(workload.with(replicas.value(), "spec", "replicas"), replicas, false);
    }

    /** A Job gets its time to live only once its outcome is stored, so that it cannot finish and vanish unseen. */
    private static DesiredObject job(KubernetesObject job, @Nullable KubernetesJobRunRecord run) {
        boolean hasRun = run != null && run.isOf(job);
        return new DesiredObject(
                run != null && hasRun && run.isFinished() ? job : job.without("spec", JobKindHandler.TIME_TO_LIVE),
                null,
                hasRun);
    }
}
