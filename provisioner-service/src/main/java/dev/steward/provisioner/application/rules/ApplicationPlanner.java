package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.Controller;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.model.rules.DesiredModel;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans an application's next step. */
public final class ApplicationPlanner {
    private static final Condition RELEASED =
            Condition.waiting(Reason.MODEL_RELEASED, "The model was released, so Steward no longer looks after this");
    private static final Condition EXPIRED = Condition.waiting(
            Reason.EXPIRED,
            "The specification expired while it waited for its model. Send it again with a higher version");
    private static final Condition LOCKED =
            Condition.waiting(Reason.MIGRATION_LOCK, "The model is being migrated; this change follows afterwards");

    private ApplicationPlanner() {}

    public static ApplicationPlan plan(
            DesiredApplication desired, ApplicationState state, ObservedApplication observed, Instant now) {
        DesiredModel model = desired.model();
        if (model.released()) {
            return ApplicationPlan.report(RELEASED);
        }
        if (desired.events().hasExpiredWhileWanted() && !model.destroying()) {
            return ApplicationPlan.report(EXPIRED);
        }
        if (desired.unknownCluster().isPresent()) {
            return ApplicationPlan.report(Condition.waiting(
                    Reason.CLUSTER_UNKNOWN,
                    "Steward has no cluster named " + desired.unknownCluster().orElseThrow()));
        }
        return mandatoryWrite(desired, observed).orElseGet(() -> {
            ApplicationPlan next = TrustedApplicationRbacRules.revoke(desired, observed)
                    .or(() -> new AdoptionPlanner(observed).labelNewClaims(desired))
                    .or(() -> remove(desired, state.progress(), observed, now))
                    .orElseGet(() -> desired.isSuspended()
                            ? suspend(desired, state, observed, now)
                            : deploy(desired, state, observed, now));
            return model.isLocked() && !(next instanceof ApplicationPlan.Report)
                    ? ApplicationPlan.report(LOCKED)
                    : desired.isPaused() ? PauseRules.hold(next, state.progress(), observed) : next;
        });
    }

    /** Returns a write that is made in every state: revoking the application's trust, or giving its agent a new controller. */
    public static Optional<ApplicationPlan> mandatoryWrite(DesiredApplication desired, ObservedApplication observed) {
        return TrustedApplicationRbacRules.revoke(desired, observed)
                .filter(_ -> !desired.model().isLocked() && !desired.events().hasExpiredWhileWanted())
                .or(() -> repoint(desired.model(), observed).filter(_ -> !observed.isRefused()));
    }

    /** Returns the condition to report if a step has left nothing deployed. It is stored together with that step. */
    public static Optional<Condition> conditionAfter(
            ApplicationState step, DesiredApplication desired, ObservedApplication observed, Instant now) {
        // During a removal nothing is rendered, so the next deployment needs an observation of its own.
        boolean seesWhatIsWanted =
                desired.specification() == null || observed.objects().stream().anyMatch(ObservedObject::isDesired);
        return step.progress().stage() == ApplicationStage.ABSENT
                        && seesWhatIsWanted
                        && !desired.isOnlyObserved(ApplicationStage.ABSENT)
                        && plan(desired, step, observed, now) instanceof ApplicationPlan.Report(Condition condition)
                ? Optional.of(condition)
                : Optional.empty();
    }

    /** Returns the final report on an application of a released model. A removed application stays {@code removed}. */
    public static Optional<ApplicationStatus> released(DesiredApplication desired, @Nullable ApplicationStatus last) {
        return last != null
                        && last.status() == Status.REMOVED
                        && !desired.events().isWanted()
                ? Optional.empty()
                : Optional.of(ApplicationReportBuilder.unobserved(desired, last, RELEASED));
    }

    /** This is the one write that a migration's lock allows. */
    private static Optional<ApplicationPlan> repoint(DesiredModel model, ObservedApplication observed) {
        Controller controller = model.controller();
        if (controller == null || !model.mayRepointAgents()) {
            return Optional.empty();
        }
        return observed.shortForm(ResourceType.SECRET, ResourceNames.configSecret(observed.name()))
                .flatMap(ObservedObject::writable)
                .filter(secret ->
                        !JujuAgentConfigSecret.pointsAt(secret.at("data").fields(), controller))
                .map(secret -> ApplicationPlan.write(new ApplicationWriteAction.Repoint(secret.ref(), controller)));
    }

    /** While the model is suspended, no removal begins, and one that has begun finishes. */
    private static Optional<ApplicationPlan> remove(
            DesiredApplication desired, ApplicationProgress progress, ObservedApplication observed, Instant now) {
        return ApplicationRemovalPlanner.plan(desired, progress, observed, now)
                .filter(step -> !desired.isSuspended()
                        || progress.stage().isRemoval()
                        || step instanceof ApplicationPlan.Report);
    }

    private static ApplicationPlan suspend(
            DesiredApplication desired, ApplicationState state, ObservedApplication observed, Instant now) {
        var suspension = new SuspensionPlanner(desired, state.progress(), observed);
        ApplicationPlan next = suspension
                .plan()
                .orElseGet(() ->
                        ApplicationPlan.report(awaitedInput(desired, observed).orElseGet(suspension::suspended)));
        return state.history().repairs().withFightBackoff(next, desired, observed, now);
    }

    private static ApplicationPlan deploy(
            DesiredApplication desired, ApplicationState state, ObservedApplication observed, Instant now) {
        Optional<Condition> awaited = awaitedInput(desired, observed);
        if (awaited.isPresent()) {
            return ApplicationPlan.report(awaited.get());
        }
        Specification specification = requireNonNull(desired.specification());
        var rollout = new RolloutPlanner(desired, specification, state.progress(), state.history(), observed, now);
        ApplicationPlan next = specification.statusOnly() ? observeOnly(state.progress(), observed) : rollout.plan();
        // A pause and a migration's lock hold back every write, and the report names them as the cause.
        if (desired.isPaused()) {
            return next;
        }
        if (!desired.model().isLocked()) {
            next = new GuardRailsGate(state.progress(), observed)
                    .admit(
                            next,
                            wait -> specification.statusOnly()
                                    ? Stream.empty()
                                    : rollout.stepsApartFromTheChange(wait));
        }
        return specification.statusOnly()
                ? next
                : state.history().repairs().withFightBackoff(next, desired, observed, now);
    }

    /** Returns the event or the namespace without which nothing can be deployed. */
    private static Optional<Condition> awaitedInput(DesiredApplication desired, ObservedApplication observed) {
        if (desired.specification() == null && desired.events().currentRemoval() == null) {
            return Optional.of(Condition.waiting(Reason.NO_SPECIFICATION, "Waiting for steward.application.desired"));
        }
        if (desired.model().created() == null) {
            return Optional.of(Condition.waiting(Reason.MODEL_UNKNOWN, "Waiting for steward.model.created"));
        }
        // The model's run wakes the application, unless it is killed just after it has made the namespace.
        return observed.namespace().isWritable()
                ? Optional.empty()
                : Optional.of(Condition.waiting(
                                Reason.NO_NAMESPACE,
                                "Waiting for the model to have its namespace " + desired.namespace())
                        .polled());
    }

    /** Steward still owns the objects that it made before {@code statusOnly} was set. It suspends and resumes them, and a removal deletes them. */
    private static ApplicationPlan observeOnly(ApplicationProgress progress, ObservedApplication observed) {
        if (progress.stage() != ApplicationStage.ABSENT && observed.ownObjects().isEmpty()) {
            return new ApplicationPlan.Store(ApplicationProgress.NONE);
        }
        Optional<ApplicationPlan> resume = new ScalePlanner(observed, false).resume(_ -> true);
        return resume.orElseGet(() -> ApplicationPlan.report(VolumeClaimTemplateRules.claimBeingDeleted(observed)
                .or(() -> observed.unitWorkload().map(workload -> UnitReadinessCheck.of(workload, observed)))
                .orElse(Condition.waiting(
                        Reason.NO_WORKLOAD, "Waiting for someone to make the StatefulSet " + observed.name()))));
    }
}
