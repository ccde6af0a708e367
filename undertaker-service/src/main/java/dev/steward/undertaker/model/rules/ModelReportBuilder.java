package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.ReportTruncation;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds what the undertaker publishes: a model's report, and its message to the other services. */
public final class ModelReportBuilder {
    private ModelReportBuilder() {}

    /** Returns the report for a plan that has been carried out, or nothing if the last report stands. */
    public static Optional<ModelStatus> status(
            DesiredModelLifecycle desired, ModelLifecycleState stored, ModelLifecyclePlan.Terminal plan, Instant now) {
        var before = ModelLifecyclePlanningContext.of(desired, stored, now);
        return Optional.ofNullable(plan.condition())
                .filter(_ -> !ReconcileRetryState.isBriefFailure(plan, before))
                .map(condition -> status(desired.uuid(), before.with(plan.state()), condition));
    }

    /**
     * Returns the message to the other services, or nothing while none of them can be waiting for it. A model has one run at
     * a time, so a run that has read the lock can say that it is obeyed. A system model's storage is never touched,
     * whatever was chosen.
     */
    public static Optional<ModelDestroyState> life(DesiredModelLifecycle desired, ModelLifecycleState state) {
        LatestModelEvents events = desired.events().withDefinitionFor(state.namespace());
        if (events.dying() == null && events.lock() == null) {
            return Optional.empty();
        }
        ModelDying accepted = state.accepted();
        return Optional.of(new ModelDestroyState(
                0,
                desired.uuid(),
                // Only a system model can have to wait for others, so no other waits for its acceptance to be read
                // back.
                state.hasReached(Stage.DESTROYING) || (state.stage() == Stage.ACCEPTING && !events.isSystem()),
                accepted == null || events.isSystem() ? null : accepted.storage(),
                events.lockEpoch(),
                state.hasReached(Stage.ACCEPTING),
                state.retiredVersion()));
    }

    private static ModelStatus status(ModelUuid uuid, ModelLifecyclePlanningContext context, ModelCondition condition) {
        LatestModelEvents events = context.events();
        Status status = condition.status();
        var notes = new ModelReportNotes(context);
        String message = Stream.concat(Stream.of(condition.message()), notes.sentences())
                .filter(sentence -> !sentence.isEmpty())
                .collect(joining(". "));
        ModelCreated created = events.created();
        Reason reason = condition.reason();
        return ReportTruncation.fit(new ModelStatus(
                0,
                events.versions(),
                uuid,
                created == null ? null : created.name(),
                status,
                reason == null ? null : reason.code(),
                message,
                blockers(context, condition),
                status == Status.REMOVED || status == Status.DEAD ? leftovers(context) : List.of(),
                deadline(context.state(), status),
                created == null ? null : created.clusterOrDefault(),
                created == null ? Map.of() : created.guardRails().labels(),
                notes.warnings(status)));
    }

    private static @Nullable Instant deadline(ModelLifecycleState state, Status status) {
        ForcedDestroyDeadline force = state.force();
        if (status == Status.DESTROYING) {
            return force == null ? null : force.deadline();
        }
        return status == Status.RELEASED ? null : state.retiredUntil();
    }

    private static List<Blocker> blockers(ModelLifecyclePlanningContext context, ModelCondition condition) {
        Map<Resource, Instant> since = context.state().reportedBlockers().stream()
                .collect(toMap(it -> new Resource(it.kind(), it.name()), Blocker::since, (first, _) -> first));
        return condition.blockers().stream()
                .map(it -> new Blocker(
                        it.kind(), it.name(), it.reason(), since.getOrDefault(it.resource(), context.now())))
                .toList();
    }

    /** Returns the objects in Kubernetes as they were last observed, and the contents that the events still name. */
    private static List<Resource> leftovers(ModelLifecyclePlanningContext context) {
        Stream<Resource> skipped =
                new ModelEmptinessCheck(context).contents().stream().map(ModelDestroyBlocker::resource);
        if (context.state().stage() == Stage.DEAD) {
            return skipped.toList();
        }
        UndeletedModelResources remaining =
                requireNonNullElse(context.state().remaining(), UndeletedModelResources.presumed(context.events()));
        return Stream.of(remaining.going().stream(), remaining.staying().stream(), skipped)
                .flatMap(resources -> resources)
                .distinct()
                .toList();
    }
}
