package dev.steward.cli.view;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Warning;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Explains a subject's status, what it waits for, and what to do about it. This is the output of {@code steward why}.
 *
 * @param since when the subject got this status and reason
 * @param retired whether the deadline ends a retirement rather than a forced destroy
 * @param advice sentences in which commands are between backticks
 */
public record StatusExplanation(
        String subject,
        String status,
        HealthLevel standing,
        @Nullable String reason,
        String message,
        @Nullable Instant since,
        @Nullable Instant deadline,
        boolean retired,
        List<Blocker> waitingFor,
        List<Resource> leftovers,
        List<Warning> warnings,
        List<String> advice) {

    public static StatusExplanation of(EventAndReportProjection subject) {
        Report report = switch (subject) {
            case ModelProjection model -> model.status().orElse(null);
            case ApplicationProjection application -> application.status().orElse(null);
            case JujuControllerProjection controller -> controller.status().orElse(null);
        };
        ModelStatus model = report instanceof ModelStatus status ? status : null;
        List<Blocker> awaited = BlockingReasonCollector.of(subject);
        List<Blocker> objects = subject instanceof ApplicationProjection application
                ? BlockingReasonCollector.objects(application)
                : List.of();
        List<Warning> warnings = switch (subject) {
            case ModelProjection itself ->
                Stream.concat(
                                itself.status().stream().flatMap(status -> status.warnings().stream()),
                                KubernetesObjectTableBuilder.warningsOf(itself.applications()).stream())
                        .toList();
            case ApplicationProjection application ->
                application.status().map(ApplicationStatus::warnings).orElse(List.of());
            case JujuControllerProjection _ -> List.of();
        };
        return new StatusExplanation(
                subject.label(),
                report == null ? "not yet reported" : HealthLevel.statusText(report),
                report == null ? HealthLevel.BUSY : HealthLevel.of(report),
                report == null ? null : report.reason(),
                report == null ? "" : report.message(),
                report == null ? null : subject.since(report),
                model == null ? null : model.deadline(),
                subject instanceof ModelProjection itself
                        && itself.destroy().retiredUntil().isPresent(),
                Stream.concat(awaited.stream(), objects.stream()).toList(),
                model == null ? List.of() : model.leftovers(),
                warnings,
                TroubleshootingAdvice.on(subject, report, awaited, Instant.now()));
    }
}
