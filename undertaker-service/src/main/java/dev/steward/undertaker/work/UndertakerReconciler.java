package dev.steward.undertaker.work;

import dev.steward.events.Topic;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.store.BatchingRowReader;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.cluster.Overtaken;
import dev.steward.undertaker.cluster.Watches;
import dev.steward.undertaker.model.Attempt;
import dev.steward.undertaker.model.Decision;
import dev.steward.undertaker.model.Failure;
import dev.steward.undertaker.model.Hosted;
import dev.steward.undertaker.model.Life;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.model.Progress;
import dev.steward.undertaker.model.Reporting;
import dev.steward.undertaker.model.Schedule;
import dev.steward.undertaker.store.ModelEntity;
import dev.steward.undertaker.store.ModelRepository;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Takes one step in a model's life, and stores and reports it. */
@Component
class UndertakerReconciler implements Reconciler {
    private final ModelRepository models;
    private final BatchingRowReader<ModelEntity> rows;
    private final Watches watches;
    private final ClusterClient kubernetes;
    private final Clock clock;
    private final boolean provisionerDeployed;

    UndertakerReconciler(
            ModelRepository models,
            Watches watches,
            ClusterClient kubernetes,
            Clock clock,
            RuntimeProperties properties) {
        this.models = models;
        this.rows = new BatchingRowReader<>(models);
        this.watches = watches;
        this.kubernetes = kubernetes;
        this.clock = clock;
        this.provisionerDeployed = properties.isDeployed(ServiceName.PROVISIONER);
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.MODEL_REPORTS, Topic.LIFE);
    }

    @Override
    public Outcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        ModelEntity row = rows.find(key.subject()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        ModelUuid uuid = row.uuid();
        Model model = row.wanted().seenIn(row.progress().home());
        var life = new Life(model, row.progress(), hostedBy(model), provisionerDeployed, clock.instant());
        Optional<Decision> unseen = life.decideUnseen()
                .or(() -> life.decideHomeless().filter(_ -> watches.showNoNamespace(uuid)))
                .or(() -> life.decideDraining().filter(_ -> watches.showActiveNamespace(uuid)));
        if (unseen.isPresent()) {
            return outcome(uuid, life, unseen.get());
        }
        try {
            var visit = new Visit(
                    kubernetes,
                    watches,
                    clock,
                    uuid,
                    life,
                    context,
                    () -> rows.findAgain(key.subject()).orElseThrow().wanted());
            return outcome(uuid, life, visit.make());
        } catch (Overtaken _) {
            return Outcome.again(Duration.ZERO);
        }
    }

    private List<Hosted> hostedBy(Model model) {
        return model.hosts().stream()
                .flatMap(controller -> models.findByControllerOrderById(controller.value()).stream())
                .flatMap(row -> Hosted.of(row.uuid(), row.wanted(), row.progress()).stream())
                .toList();
    }

    private Outcome outcome(ModelUuid uuid, Life life, Decision made) {
        Decision decision = Attempt.note(life, made);
        Instant now = clock.instant();
        Optional<ModelStatus> status = Reporting.status(uuid, life.at(now), decision);
        Progress progress =
                status.map(it -> decision.progress().blockedBy(it.blockers())).orElse(decision.progress());
        Failure failure = decision.failure();
        Outcome next = Schedule.after(decision, progress.blockers(), life.time(), now)
                .map(Outcome::again)
                .orElseGet(() ->
                        failure == null ? Outcome.done() : Outcome.failed(failure.message(), failure.retryAfter()))
                .publishing(Reporting.statements(uuid, status, life.model(), progress))
                // A change to a volume wakes the model only once the volume is stored, so another look must follow
                // that.
                .waking(
                        life.progress().volumes().containsAll(progress.volumes())
                                ? List.of()
                                : List.of(WorkKey.of(uuid)));
        return progress.equals(life.progress())
                ? next
                : next.storing(() -> models.getReferenceById(uuid.value()).setProgress(progress));
    }
}
