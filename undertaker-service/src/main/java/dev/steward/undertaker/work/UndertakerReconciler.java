package dev.steward.undertaker.work;

import dev.steward.events.Statement;
import dev.steward.events.Topic;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.Service;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.cluster.Overtaken;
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
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Takes one step in a model's life, and stores and reports it. */
@Component
class UndertakerReconciler implements Reconciler {
    private final ModelRepository models;
    private final Kubernetes kubernetes;
    private final Clock clock;
    private final boolean provisionerDeployed;

    UndertakerReconciler(ModelRepository models, Kubernetes kubernetes, Clock clock, RuntimeProperties properties) {
        this.models = models;
        this.kubernetes = kubernetes;
        this.clock = clock;
        this.provisionerDeployed = properties.isDeployed(Service.PROVISIONER);
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.MODEL_REPORTS, Topic.LIFE);
    }

    @Override
    public Outcome reconcile(WorkKey key, Lease lease) throws InterruptedException {
        ModelEntity row = models.findById(key.subject()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        ModelUuid uuid = row.uuid();
        Model model = row.wanted();
        var life = new Life(model, row.progress(), hostedBy(model), provisionerDeployed, clock.instant());
        Optional<Decision> unseen = life.decideUnseen();
        if (unseen.isPresent()) {
            return outcome(uuid, life, unseen.get());
        }
        try {
            var visit = new Visit(
                    kubernetes,
                    clock,
                    uuid,
                    life,
                    lease,
                    () -> models.findById(key.subject()).orElseThrow().wanted());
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

    private Outcome outcome(ModelUuid uuid, Life life, Decision decision) {
        Instant now = clock.instant();
        Optional<ModelStatus> status = Reporting.status(uuid, life.at(now), decision);
        Progress progress =
                status.map(it -> decision.progress().blockedBy(it.blockers())).orElse(decision.progress());
        Failure failure = decision.failure();
        return Schedule.after(decision, progress.blockers(), life.time(), now)
                .map(Outcome::again)
                .orElseGet(() -> failure == null ? Outcome.done() : Outcome.failed(failure.message()))
                .storing(() -> models.getReferenceById(uuid.value()).advance(progress))
                .publishing(Stream.<Statement>concat(
                                status.stream(), Stream.of(Reporting.life(uuid, life.model(), progress)))
                        .toList());
    }
}
