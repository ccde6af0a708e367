package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.UnitName;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.PodSummary;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes for people who look at the cluster. Nothing depends on these writes, so one that fails holds up no report. */
record EventRecorder(ClusterWriter writer, Instant now, RandomGenerator random) {
    private static final Logger LOG = LoggerFactory.getLogger(EventRecorder.class);
    private static final int PODS_AT_ONCE = 50;

    /** Annotates each unit's pod with its name, and records an Event on the StatefulSet if the report has news. */
    void record(ObservedApplication observed, @Nullable ApplicationStatus last, ApplicationStatus report) {
        KubernetesObject workload =
                observed.unitWorkload().flatMap(ObservedObject::writable).orElse(null);
        if (workload == null) {
            return;
        }
        try {
            if (isNews(last, report)) {
                writer.create(event(workload, report));
            }
            for (ObservedPod pod : unnamedPods(observed).limit(PODS_AT_ONCE).toList()) {
                writer.annotate(
                        pod.summary(),
                        Map.of(
                                PodSummary.UNIT,
                                UnitName.of(report.name(), pod.ordinal()).value()));
            }
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.STALE) {
                LOG.warn("Could not record an Event or name a pod of {}: {}", report.key(), e.getMessage());
            }
        }
    }

    /** Returns whether one call of {@link #record} leaves pods for the next. */
    static boolean leavesPods(ObservedApplication observed) {
        return unnamedPods(observed).count() > PODS_AT_ONCE;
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
                                Labels.of(report.modelUuid(), report.name())),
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
                .with(requireNonNullElse(report.reason(), "Active"), "reason")
                .with(
                        report.message().isEmpty() ? report.readyUnits() + " units are ready" : report.message(),
                        "message")
                .with("steward-provisioner", "source", "component")
                .with(time, "firstTimestamp")
                .with(time, "lastTimestamp")
                .with(1, "count");
    }
}
