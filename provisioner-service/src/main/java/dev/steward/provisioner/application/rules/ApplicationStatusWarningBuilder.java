package dev.steward.provisioner.application.rules;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.provisioner.application.render.ReplicaCountOwnershipRules;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Collects what a person should know about an application, although its status may be fine. */
final class ApplicationStatusWarningBuilder {
    private final List<Warning> earlier;
    private final Instant now;
    private final List<Warning> found = new ArrayList<>();

    private ApplicationStatusWarningBuilder(List<Warning> earlier, Instant now) {
        this.earlier = earlier;
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    static List<Warning> of(
            DesiredApplication desired, ApplicationState state, ObservedApplication observed, Instant now) {
        ApplicationStatus last = state.report();
        ApplicationHistory history = state.history();
        var warnings = new ApplicationStatusWarningBuilder(last == null ? List.of() : last.warnings(), now);
        history.volumes().describeLosses().ifPresent(message -> warnings.add(Reason.VOLUME_REPLACED, message));
        if (history.password().replaced()) {
            warnings.add(
                    Reason.PASSWORD_REPLACED,
                    "The password in the Secret " + ResourceNames.configSecret(desired.name())
                            + " was deleted or changed. The pods are restarted with the new one, and passwordHash is"
                            + " its hash");
        }
        RetainedPvcMismatchDetector.describeMismatches(observed)
                .ifPresent(message -> warnings.add(Reason.CLAIM_MISMATCH, message));
        history.repairs().describe().ifPresent(message -> warnings.add(Reason.REPAIRED, message));
        ForeignChangeDetector.describeAdditions(observed)
                .ifPresent(message -> warnings.add(Reason.FOREIGN_CHANGE, message));
        Optional.ofNullable(desired.specification())
                .filter(specification -> !specification.statusOnly())
                .flatMap(specification -> new ReplicaCountOwnershipRules(desired, specification).whyScaleIsIgnored())
                .ifPresent(message -> warnings.add(Reason.SCALE_IGNORED, message));
        return warnings.found;
    }

    /** A warning that has been reported before keeps its time. */
    private void add(Reason reason, String message) {
        var warning = new Warning(reason.code(), message, now);
        found.add(earlier.stream()
                .filter(known ->
                        reason.matches(known.reason()) && known.message().equals(warning.message()))
                .findFirst()
                .orElse(warning));
    }
}
