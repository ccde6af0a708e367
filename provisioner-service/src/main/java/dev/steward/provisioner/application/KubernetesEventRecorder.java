package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.UnitName;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records Kubernetes Events and annotates pods, for people who look at the cluster. A failure holds up no report. */
record KubernetesEventRecorder(ClusterWriter writer, Instant now, RandomGenerator random) {
    private static final Logger LOG = LoggerFactory.getLogger(KubernetesEventRecorder.class);
    private static final int PODS_AT_ONCE = 50;
    private static final Duration NEXT_PODS = Duration.ofMillis(250);

    /**
     * Annotates each unit's pod with the unit's name, and records an Event on the StatefulSet if the report has news.
     *
     * @return when to call this again for the pods that still lack their names, or null if that is not needed
     */
    @Nullable
    Duration record(ObservedApplication observed, @Nullable ApplicationStatus last, ApplicationStatus report) {
        KubernetesObject workload =
                observed.unitWorkload().flatMap(ObservedObject::writable).orElse(null);
        List<ObservedPod> unnamed = unnamedPods(observed).toList();
        Duration next = unnamed.size() > PODS_AT_ONCE ? NEXT_PODS : null;
        if (workload == null) {
            return next;
        }
        try {
            if (isNews(last, report)) {
                writer.create(event(workload, report));
            }
            for (ObservedPod pod : unnamed.stream().limit(PODS_AT_ONCE).toList()) {
                String unit = UnitName.of(report.name(), pod.ordinal()).value();
                name(pod, unit, workload);
            }
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.STALE) {
                LOG.warn("Could not record an Event or name a pod of {}: {}", report.key(), e.getMessage());
            }
            // Nothing else would wake an application whose pods no longer change. A refusal is not worth repeating.
            if (next == null && !unnamed.isEmpty() && e.kind() == ClusterException.Kind.UNREACHABLE) {
                return Condition.POLL_INTERVAL;
            }
        }
        return next;
    }

    private void name(ObservedPod pod, String unit, KubernetesObject workload) {
        Map<String, String> annotations = Map.of(PodSummary.UNIT, unit);
        if (ResourceOwnershipMarkers.hasUnlabelledPods(workload)) {
            writer.patchDependentOf(workload, pod.summary(), Map.of("metadata", Map.of("annotations", annotations)));
        } else {
            writer.annotate(pod.summary(), annotations);
        }
    }

    private static Stream<ObservedPod> unnamedPods(ObservedApplication observed) {
        return observed.units().stream()
                .filter(pod -> !pod.isTerminating()
                        && pod.summary().annotation(PodSummary.UNIT).isEmpty());
    }

    /** The steps of an ordinary start are no news. Kubernetes records its own Events for those. */
    private static boolean isNews(@Nullable ApplicationStatus last, ApplicationStatus report) {
        boolean wasStarting = last == null || last.status() == Status.WAITING || last.status() == Status.REMOVED;
        if (wasStarting && report.status() == Status.WAITING) {
            return false;
        }
        return last == null || last.status() != report.status() || !Objects.equals(last.reason(), report.reason());
    }

    private KubernetesObject event(KubernetesObject workload, ApplicationStatus report) {
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        boolean trouble = report.status() == Status.BLOCKED || report.status() == Status.ERROR;
        return ResourceType.EVENT
                .named(workload.name() + "." + new UUID(random.nextLong(), random.nextLong()))
                .withAll(
                        Map.of(
                                "namespace",
                                workload.namespace(),
                                "labels",
                                StewardLabels.of(report.modelUuid(), report.name())),
                        "metadata")
                .with(
                        Map.of(
                                "apiVersion", workload.apiVersion(),
                                "kind", workload.kind(),
                                "namespace", workload.namespace(),
                                "name", workload.name(),
                                "uid", workload.uid()),
                        "involvedObject")
                .with(trouble ? "Warning" : "Normal", "type")
                .with(
                        requireNonNullElse(
                                report.reason(), report.status() == Status.SUSPENDED ? "Suspended" : "Active"),
                        "reason")
                .with(
                        report.message().isEmpty() ? report.readyUnits() + " units are ready" : report.message(),
                        "message")
                .with("steward-provisioner", "source", "component")
                .with(time, "firstTimestamp")
                .with(time, "lastTimestamp")
                .with(1, "count");
    }
}
