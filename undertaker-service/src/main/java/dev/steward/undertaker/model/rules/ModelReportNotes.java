package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a model's report says besides its condition: the warnings, and which parts of its events have no effect. */
record ModelReportNotes(ModelLifecyclePlanningContext context) {
    private static final String RESTORE_TOO_LATE =
            "The restore came too late, because the destroy had already been accepted";

    /** Returns the sentences that follow the condition's message. Some may be empty. */
    Stream<String> sentences() {
        Stream<String> aboutDestroy = context.isDying() && context.events().released() == null
                ? Stream.of(retirement(), ignoredNotBefore(), ignoredParameter())
                : Stream.empty();
        return Stream.of(lateRestore().map(Warning::message), aboutDestroy, ignoredDefinitions())
                .flatMap(sentences -> sentences);
    }

    /** The warnings about guard rails end when the provisioner stops keeping those. */
    List<Warning> warnings(Status status) {
        List<Warning> ofGuardRails = Optional.ofNullable(context.events().workloads())
                .filter(_ -> context.provisionerDeployed()
                        && context.events().released() == null
                        && !context.state().hasReached(Stage.DESTROYING))
                .map(ModelWorkloads::guardRails)
                .map(ModelWorkloads.GuardRailStatus::warnings)
                .orElse(List.of());
        return Stream.of(lateRestore(), blockedAfterAcceptance(status), ofGuardRails.stream())
                .flatMap(warnings -> warnings)
                .toList();
    }

    /** Without this warning, a reader would take every blocked destroy for one that can be withdrawn. */
    private Stream<Warning> blockedAfterAcceptance(Status status) {
        return Optional.ofNullable(context.state().acceptanceSeen())
                .filter(_ -> status == Status.BLOCKED && context.state().lateRestoreSeen() == null)
                .map(since -> new Warning(
                        Reason.DESTROY_ACCEPTED.code(),
                        "The destroy was accepted before it was blocked, so it can no longer be withdrawn or put off",
                        since))
                .stream();
    }

    private Stream<Warning> lateRestore() {
        return Optional.ofNullable(context.state().lateRestoreSeen())
                .map(since -> new Warning(Reason.RESTORE_TOO_LATE.code(), RESTORE_TOO_LATE, since))
                .stream();
    }

    private String retirement() {
        Instant until = context.state().retiredUntil();
        if (until == null) {
            return "";
        }
        String sentence = "The model can be restored until it is destroyed, which is not before " + until;
        return until.equals(context.dying().notBefore())
                ? sentence
                : sentence + ". The operator's steward.undertaker.min-destroy-delay decides that time";
    }

    private String ignoredNotBefore() {
        ModelDying dying = context.dying();
        return dying.notBefore() == null || Objects.equals(context.state().retiredVersion(), dying.version())
                ? ""
                : "The time in notBefore is ignored, because the destroy had already been accepted";
    }

    private String ignoredParameter() {
        ModelDying dying = context.dying();
        if (dying.force() == (dying.timeout() != null)) {
            return "";
        }
        return dying.force()
                ? "Force has no timeout, so the destroy is graceful"
                : "The timeout is ignored without force, so the destroy is graceful";
    }

    /** A {@code created} event may lose its effect when it is too late for a dead letter, so the report names it. */
    private Stream<String> ignoredDefinitions() {
        LatestModelEvents events = context.events();
        return events.definitions()
                .events()
                .flatMap(event -> event
                        .conflictingFixedField(requireNonNull(events.created()))
                        .map(field ->
                                "Version %d of steward.model.created (name %s, isSystem %s) has no effect, because %s is fixed"
                                        .formatted(event.version(), event.name(), event.isSystem(), field))
                        .stream());
    }
}
