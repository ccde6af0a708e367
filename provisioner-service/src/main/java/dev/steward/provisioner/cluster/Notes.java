package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.UnitName;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Writer;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes for people who look at the cluster. Nothing depends on them, so one that fails holds up no report. */
public final class Notes {
    private static final Logger LOG = LoggerFactory.getLogger(Notes.class);
    private static final String UNIT = "unit.juju.is/id";

    /** Each of these writes wakes the application again, which then does the next ones. */
    private static final int PODS_AT_ONCE = 50;

    private Notes() {}

    /** Names each pod's unit, and records an Event on the StatefulSet if the status or its reason has changed. */
    public static void leave(
            ApplicationObjects objects,
            @Nullable ApplicationStatus last,
            ApplicationStatus report,
            Writer writer,
            Instant now) {
        StatefulSet workload = objects.workload().orElse(null);
        if (workload == null || workload.isMarkedForDeletion()) {
            return;
        }
        try {
            if (last == null || last.status() != report.status() || !Objects.equals(last.reason(), report.reason())) {
                writer.create(event(workload, report, now));
            }
            objects.pods().stream()
                    .filter(pod -> !pod.isMarkedForDeletion()
                            && !pod.getMetadata().getAnnotations().containsKey(UNIT))
                    .limit(PODS_AT_ONCE)
                    .forEach(pod -> UnitReadings.ordinal(report.name().value(), pod)
                            .ifPresent(ordinal -> writer.annotate(
                                    pod,
                                    Map.of(
                                            UNIT,
                                            UnitName.of(report.name(), ordinal).value()))));
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.STALE) {
                LOG.warn("Could not leave a note on {}: {}", report.key(), e.getMessage());
            }
        }
    }

    private static Event event(StatefulSet workload, ApplicationStatus report, Instant now) {
        ObjectMeta about = workload.getMetadata();
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        boolean trouble = report.status() == ApplicationStatus.Status.BLOCKED
                || report.status() == ApplicationStatus.Status.ERROR;
        return new EventBuilder()
                .withMetadata(new ObjectMetaBuilder()
                        .withName(about.getName() + "." + UUID.randomUUID())
                        .withNamespace(about.getNamespace())
                        .withLabels(Labels.of(report.modelUuid(), report.name()))
                        .build())
                .withInvolvedObject(new ObjectReferenceBuilder()
                        .withApiVersion(workload.getApiVersion())
                        .withKind(workload.getKind())
                        .withNamespace(about.getNamespace())
                        .withName(about.getName())
                        .withUid(about.getUid())
                        .build())
                .withType(trouble ? "Warning" : "Normal")
                .withReason(requireNonNullElse(report.reason(), "Active"))
                .withMessage(report.message().isEmpty() ? report.readyUnits() + " units are ready" : report.message())
                .withNewSource("steward-provisioner", null)
                .withFirstTimestamp(time)
                .withLastTimestamp(time)
                .withCount(1)
                .build();
    }
}
