package dev.steward.undertaker.model;

import dev.steward.events.StateMessage;
import dev.steward.events.Topic;
import dev.steward.events.report.ModelStatus;
import dev.steward.runtime.intake.IntakeBarrier;
import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.rules.DesiredModelLifecycle;
import dev.steward.undertaker.model.rules.HostedModel;
import dev.steward.undertaker.model.rules.KubernetesCallFailure;
import dev.steward.undertaker.model.rules.LatestModelEvents;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan;
import dev.steward.undertaker.model.rules.ModelLifecycleState;
import dev.steward.undertaker.model.rules.ModelReportBuilder;
import dev.steward.undertaker.model.rules.ReconcileRetryState;
import dev.steward.undertaker.model.rules.RequeueDelay;
import dev.steward.undertaker.model.rules.UndertakerSettings;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Loads a model's row, runs its {@link ModelLifecycleReconcileLoop}, and turns the result into what the queue commits. */
public class ModelLifecycleReconciler implements Reconciler {
    private final ModelRepository models;
    private final EntityReader<ModelEntity> rows;
    private final ModelCluster cluster;
    private final IntakeBarrier intake;
    private final Clock clock;
    private final UndertakerSettings settings;

    public ModelLifecycleReconciler(
            ModelRepository models,
            EntityReader<ModelEntity> rows,
            ModelCluster cluster,
            IntakeBarrier intake,
            Clock clock,
            UndertakerSettings settings) {
        this.models = models;
        this.rows = rows;
        this.cluster = cluster;
        this.intake = intake;
        this.clock = clock;
        this.settings = settings;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.MODEL_REPORTS, Topic.LIFE);
    }

    @Override
    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        String id = context.key().subject();
        ModelEntity row = rows.find(id).orElse(null);
        if (row == null) {
            return ReconcileOutcome.done();
        }
        LatestModelEvents events = row.events();
        var desired = new DesiredModelLifecycle(row.uuid(), events, hostedBy(events), settings);
        ModelLifecycleState stored = row.progress();
        Instant start = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        var loop = new ModelLifecycleReconcileLoop(
                desired,
                stored,
                cluster,
                intake,
                clock,
                context,
                () -> rows.findAgain(id).orElseThrow().wanted());
        try {
            return outcome(desired, stored, ReconcileRetryState.track(loop.run(), start), start);
        } catch (TimeoutException _) {
            return ReconcileOutcome.failed("the destroy waits for intake to catch up, because a restore may be unread");
        }
    }

    private List<HostedModel> hostedBy(LatestModelEvents events) {
        return events.hostedController().stream()
                .flatMap(controller -> models.findByControllerOrderById(controller.value()).stream())
                .flatMap(row -> HostedModel.of(row.uuid(), row.wanted(), row.progress()).stream())
                .toList();
    }

    private ReconcileOutcome outcome(
            DesiredModelLifecycle desired,
            ModelLifecycleState stored,
            ModelLifecyclePlan.Terminal plan,
            Instant start) {
        Instant now = clock.instant();
        Optional<ModelStatus> status = ModelReportBuilder.status(desired, stored, plan, now);
        ModelLifecycleState state = status.map(it -> plan.state().withReportedBlockers(it.blockers()))
                .orElse(plan.state());
        KubernetesCallFailure failure = plan.failure();
        // A change to a volume wakes the model only once the volume is stored, so another read must follow that.
        boolean hasNewVolumes = !stored.volumes().containsAll(state.volumes());
        ReconcileOutcome outcome = RequeueDelay.after(plan, state.reportedBlockers(), start, now)
                .map(ReconcileOutcome::again)
                .orElseGet(() -> failure == null
                        ? ReconcileOutcome.done()
                        : ReconcileOutcome.failed(failure.message(), failure.retryAfter()))
                .publishing(
                        Stream.<StateMessage>concat(status.stream(), ModelReportBuilder.life(desired, state).stream())
                                .toList())
                .waking(hasNewVolumes ? List.of(WorkKey.of(desired.uuid())) : List.of());
        return state.equals(stored)
                ? outcome
                : outcome.storing(
                        () -> models.getReferenceById(desired.uuid().value()).setProgress(state));
    }
}
