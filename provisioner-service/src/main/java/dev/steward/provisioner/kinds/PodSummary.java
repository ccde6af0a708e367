package dev.steward.provisioner.kinds;

import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reduces a pod to what the rules read, so that the room that it takes in the cache does not depend on its size. */
public final class PodSummary {
    /** The annotation that names a pod's unit. */
    public static final String UNIT = "unit.juju.is/id";

    static final String DETAILS = "summary";
    static final String REVISION = "controller-revision-hash";
    private static final String TEMPLATE_HASH = "pod-template-hash";

    private static final Set<String> METADATA =
            Set.of("name", "namespace", "uid", "resourceVersion", "creationTimestamp", "deletionTimestamp");
    private static final Set<String> LABELS = Set.of(
            StewardLabels.MANAGED_BY, StewardLabels.MODEL_UUID, StewardLabels.APPLICATION, REVISION, TEMPLATE_HASH);
    private static final Set<String> ON_THE_WAY = Set.of("ContainerCreating", "PodInitializing");

    private record State(Unit.Status status, String message) {}

    private PodSummary() {}

    /** Returns the summary of a pod. Given a summary, it returns that unchanged. */
    public static KubernetesObject of(KubernetesObject pod) {
        if (pod.at().has(DETAILS)) {
            return pod;
        }
        State state = state(pod);
        Map<String, Object> metadata = only(pod.at("metadata"), METADATA);
        metadata.put("labels", only(pod.at("metadata", "labels"), LABELS));
        metadata.put(
                "annotations",
                pod.annotation(UNIT)
                        .map(unit -> Map.of(UNIT, SafeText.printable(unit, EventLimits.NAME_LENGTH)))
                        .orElse(Map.of()));
        metadata.put(
                "ownerReferences",
                pod.at("metadata")
                        .each("ownerReferences")
                        .filter(owner -> owner.isTrue("controller"))
                        .map(owner -> only(owner, Set.of("apiVersion", "kind", "name", "uid")))
                        .toList());
        Map<String, Object> details = Map.of(
                "status",
                state.status().name(),
                "ended",
                pod.at("status").is("Succeeded", "phase") || pod.at("status").is("Failed", "phase"),
                "message",
                SafeText.reportable(state.message()),
                "ports",
                pod.at("spec")
                        .each("containers", "ports")
                        .limit(EventLimits.REPORTED_PORTS)
                        .map(PodSummary::port)
                        .toList(),
                "claims",
                pod.at("spec")
                        .each("volumes", "persistentVolumeClaim", "claimName")
                        .limit(EventLimits.OBJECTS + EventLimits.STORAGE)
                        .flatMap(name -> name.text().stream())
                        .toList());
        return ResourceType.POD
                .named(pod.name())
                .with(metadata, "metadata")
                .with(details, DETAILS)
                .with(pod.at("status", "podIP").value(), DETAILS, "address");
    }

    /** Returns the workload that the pod belongs to. A Deployment names each ReplicaSet after itself and a hash. */
    public static Optional<ObjectRef> workloadOf(KubernetesObject summary) {
        String suffix = "-" + summary.label(TEMPLATE_HASH).orElse("");
        return summary.at("metadata").each("ownerReferences").findFirst().map(owner -> {
            String name = owner.text("name").orElse("");
            return owner.is("ReplicaSet", "kind") && name.endsWith(suffix)
                    ? new ObjectRef("apps", "Deployment", name.substring(0, name.length() - suffix.length()))
                    : ObjectRef.of(
                            owner.text("apiVersion").orElse(""),
                            owner.text("kind").orElse(""),
                            name);
        });
    }

    private static String port(JsonView port) {
        return port.number(0, "containerPort") + "/" + port.text("protocol").orElse("TCP");
    }

    private static State state(KubernetesObject pod) {
        JsonView status = pod.at("status");
        if (pod.condition("Ready").filter(ready -> ready.isTrue("status")).isPresent()) {
            return new State(Unit.Status.RUNNING, "");
        }
        Optional<State> failedContainer = Stream.concat(
                        status.each("initContainerStatuses", "state"), status.each("containerStatuses", "state"))
                .flatMap(state -> failure(state).stream())
                .findFirst();
        if (status.is("Failed", "phase")) {
            return failedContainer
                    .filter(_ -> !status.has("reason"))
                    .orElse(failure(status.text("reason").orElse("Failed"), status.text("message")));
        }
        JsonView scheduled = pod.condition("PodScheduled").orElse(new JsonView(null));
        if (!scheduled.isTrue("status")) {
            return new State(
                    scheduled.is("Unschedulable", "reason") ? Unit.Status.BLOCKED : Unit.Status.ALLOCATING,
                    scheduled.text("message").orElse(""));
        }
        return failedContainer.orElse(new State(Unit.Status.MAINTENANCE, ""));
    }

    /** Between two attempts a crashing container is terminated, and only then waits. */
    private static Optional<State> failure(JsonView state) {
        long exitCode = state.number(0, "terminated", "exitCode");
        return state.text("waiting", "reason")
                .filter(reason -> !ON_THE_WAY.contains(reason))
                .map(reason -> failure(reason, state.text("waiting", "message")))
                // The message of an ended container is what the container wrote, and may hold a secret.
                .or(() -> exitCode == 0
                        ? Optional.empty()
                        : Optional.of(failure(
                                state.text("terminated", "reason").orElse("Error"),
                                Optional.of("exit code " + exitCode))));
    }

    private static State failure(String reason, Optional<String> message) {
        return new State(
                Unit.Status.ERROR, reason + message.map(text -> ": " + text).orElse(""));
    }

    private static Map<String, Object> only(JsonView object, Set<String> fields) {
        var kept = new LinkedHashMap<>(object.fields());
        kept.keySet().retainAll(fields);
        return kept;
    }
}
