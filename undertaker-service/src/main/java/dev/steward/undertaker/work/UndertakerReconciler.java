package dev.steward.undertaker.work;

import dev.steward.events.Topic;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.Service;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.cluster.ModelObjects;
import dev.steward.undertaker.model.Action;
import dev.steward.undertaker.model.Decision;
import dev.steward.undertaker.model.Life;
import dev.steward.undertaker.model.Progress;
import dev.steward.undertaker.model.Reporting;
import dev.steward.undertaker.store.ModelEntity;
import dev.steward.undertaker.store.ModelRepository;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Observes a model, decides, and does the one thing decided. */
@Component
class UndertakerReconciler implements Reconciler {
    private static final Duration AFTER_STALE_READ = Duration.ofMillis(100);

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
    public Outcome reconcile(WorkKey key, Lease lease) {
        ModelEntity row = models.findById(key.subject()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        var uuid = new ModelUuid(row.getId());
        var life = new Life(row.wanted(), row.progress(), provisionerDeployed);
        ModelName name = life.model().namespace().orElse(null);
        if (name == null) {
            return telling(uuid, life, life.unseen(), _ -> Outcome.done());
        }
        try {
            var objects = ModelObjects.read(kubernetes, uuid, name, life);
            return switch (life.decide(objects.sighting())) {
                case Decision.Advance(Progress next) ->
                    storing(Outcome.again(Duration.ZERO), uuid, next)
                            .publishing(List.of(Reporting.life(uuid, life.model(), next)));
                case Decision.Act(List<Action> actions) -> {
                    objects.carryOut(actions, lease::require);
                    yield Outcome.again(Duration.ZERO);
                }
                case Decision.Tell verdict ->
                    telling(
                            uuid,
                            life,
                            verdict,
                            status -> Reporting.recheck(status, clock.instant())
                                    .map(Outcome::again)
                                    .orElseGet(Outcome::done));
            };
        } catch (ClusterException e) {
            return e.kind() == ClusterException.Kind.STALE
                    ? Outcome.again(AFTER_STALE_READ)
                    : telling(
                            uuid,
                            life,
                            life.failing(e.kind().reason(), e.getMessage()),
                            _ -> Outcome.failed(e.getMessage()));
        }
    }

    private Outcome telling(ModelUuid uuid, Life life, Decision.Tell verdict, Function<ModelStatus, Outcome> next) {
        ModelStatus status = Reporting.status(uuid, life, verdict, clock.instant());
        return storing(next.apply(status), uuid, life.progress().blockedBy(status.blockers()))
                .publishing(List.of(status, Reporting.life(uuid, life.model(), life.progress())));
    }

    private Outcome storing(Outcome next, ModelUuid uuid, Progress progress) {
        return next.storing(() -> models.getReferenceById(uuid.value()).advance(progress));
    }
}
