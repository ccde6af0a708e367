package dev.steward.provisioner.model.rules;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.SafeText;
import dev.steward.events.internal.ModelWorkloads.GuardRailStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.version.EventVersionPrecedence;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of a model's guard rails.
 *
 * @param assessment null until they have been in force, or have had a problem that is worth reporting
 * @param unsettledSince since when there has been a problem that may pass by itself
 */
public record GuardRailState(
        Stage stage,
        @Nullable Assessment assessment,
        @Nullable Instant unsettledSince,
        GuardRailHistory history) {
    public static final GuardRailState NONE = new GuardRailState(Stage.NEW, null, null, GuardRailHistory.NONE);

    /** A model that is paused or suspended is written to only while it is being set up. */
    public enum Stage {
        /** The model has never been seen with a namespace. */
        NEW,
        /** Its first namespace is being made, and the guard rails have yet to be in force. */
        SETTING_UP,
        SET_UP
    }

    /**
     * How the guard rails of one {@code created} event stand in one namespace.
     *
     * @param reason the code of the problem that is reported, or null if they are in force
     */
    public record Assessment(
            long createdVersion,
            String namespaceUid,
            @Nullable String reason,
            String message,
            boolean holdsPods) {}

    public GuardRailState with(GuardRailHistory next) {
        return new GuardRailState(stage, assessment, unsettledSince, next);
    }

    GuardRailState at(Stage next) {
        return new GuardRailState(next, assessment, unsettledSince, history);
    }

    /** Returns whether the model may be written to now. */
    public boolean allowsWrites(DesiredModel model) {
        return !model.isLocked() && (model.runState().state() == ModelRunState.RUNNING || stage == Stage.SETTING_UP);
    }

    /** Returns whether the last run left a problem, after which a create is not tried without a read. */
    public boolean hasProblem() {
        return unsettledSince != null || (assessment != null && assessment.reason() != null);
    }

    /**
     * Returns the state after a run has found these problems. One that may pass is not reported until it has lasted: if
     * it holds pods back, the last assessment stands meanwhile.
     */
    public GuardRailState after(List<GuardRailProblem> problems, String namespaceUid, Instant now) {
        Instant since = problems.stream().allMatch(GuardRailProblem::needsOthers)
                ? null
                : requireNonNullElse(unsettledSince, now);
        boolean hasLasted = since != null && !now.isBefore(since.plus(NamespaceStatus.GRACE));
        boolean holdsPods = problems.stream().anyMatch(GuardRailProblem::holdsPods);
        Assessment next = problems.stream()
                .filter(problem -> hasLasted || problem.needsOthers())
                .min(comparing((GuardRailProblem problem) -> !problem.holdsPods())
                        .thenComparing(problem -> problem.reason() == Reason.GUARD_RAILS_PENDING))
                .map(problem -> assess(namespaceUid, problem.reason(), problem.message(), holdsPods))
                .orElseGet(() -> holdsPods ? assessment : assess(namespaceUid, null, "", false));
        return new GuardRailState(holdsPods ? stage : Stage.SET_UP, next, since, history);
    }

    /** Returns the state of a model that has no namespace to put guard rails in. */
    GuardRailState withoutNamespace(Reason reason, String message) {
        return new GuardRailState(stage, assess("", reason, message, true), null, history);
    }

    /** Returns when to look again at these problems, or nothing if a watch will tell of any change. */
    public Optional<Duration> recheck(List<GuardRailProblem> problems, Instant now) {
        return Optional.ofNullable(unsettledSince)
                .map(since -> Duration.between(now, since.plus(NamespaceStatus.GRACE)))
                .filter(Duration::isPositive)
                .or(() -> Optional.of(NamespacePlanner.RECHECK)
                        .filter(_ -> problems.stream().anyMatch(GuardRailProblem::needsOthers)));
    }

    /** Returns whether there is an assessment of the model's present guard rails. */
    boolean hasAssessed(DesiredModel model) {
        return assessment != null && assessment.createdVersion() == EventVersionPrecedence.version(model.created());
    }

    Optional<String> awaitedIn(DesiredModel model, KubernetesObject namespace) {
        if (assessment == null
                || !hasAssessed(model)
                || !assessment.namespaceUid().equals(namespace.uid())) {
            return Optional.of("The model's guard rails are not in force yet");
        }
        return Optional.of(assessment).filter(Assessment::holdsPods).map(Assessment::message);
    }

    @Nullable
    GuardRailStatus status() {
        return assessment == null
                ? null
                : new GuardRailStatus(
                        assessment.createdVersion(), assessment.reason(), assessment.message(), history.warnings());
    }

    private Assessment assess(String namespaceUid, @Nullable Reason reason, String message, boolean holdsPods) {
        return new Assessment(
                history.createdVersion(),
                namespaceUid,
                reason == null ? null : reason.code(),
                SafeText.reportable(message),
                holdsPods);
    }
}
