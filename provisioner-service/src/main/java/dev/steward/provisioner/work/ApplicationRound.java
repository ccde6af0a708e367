package dev.steward.provisioner.work;

import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.provisioner.cluster.ApplicationObjects;
import dev.steward.provisioner.model.Action;
import dev.steward.provisioner.model.ApplicationProgress;
import dev.steward.provisioner.model.Decision;
import dev.steward.provisioner.model.Model;
import dev.steward.provisioner.model.Provisioning;
import dev.steward.provisioner.model.Reporting;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.model.Sighting;
import dev.steward.provisioner.model.Stage;
import dev.steward.provisioner.store.ApplicationEntity;
import dev.steward.provisioner.store.ApplicationRepository;
import dev.steward.provisioner.store.ModelEntity;
import dev.steward.provisioner.store.ModelRepository;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Observes an application, decides, and does the one thing decided. */
@Component
class ApplicationRound {
    /** For what no watch tells of, such as another party's object going. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    private static final Duration AFTER_STALE_READ = Duration.ofMillis(100);

    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final Kubernetes kubernetes;

    ApplicationRound(ModelRepository models, ApplicationRepository applications, Kubernetes kubernetes) {
        this.models = models;
        this.applications = applications;
        this.kubernetes = kubernetes;
    }

    Outcome run(WorkKey key, Lease lease) {
        ApplicationEntity row = applications.findById(key.toString()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        Model model = models.findById(key.subject()).map(ModelEntity::wanted).orElse(Model.UNKNOWN);
        var request = new Request(new ModelUuid(key.subject()), row.name(), model, row.wanted());
        Stage stage = row.progress().stage();
        Sighting seen = row.progress().lastSeen();
        try {
            Optional<ApplicationObjects> objects =
                    model.released() ? Optional.empty() : ApplicationObjects.read(kubernetes, request);
            seen = objects.map(ApplicationObjects::sighting).orElse(model.released() ? seen : Sighting.NO_NAMESPACE);
            return switch (Provisioning.decide(request, stage, seen)) {
                case Decision.Advance(Stage next) ->
                    storing(Outcome.again(Duration.ZERO), row, next, seen)
                            .waking(List.of(WorkKey.of(request.modelUuid())));
                case Decision.Act(List<Action> actions) -> {
                    objects.orElseThrow().carryOut(actions, lease::require);
                    yield Outcome.again(Duration.ZERO);
                }
                case Decision.Tell verdict ->
                    storing(
                                    verdict.isSettled() || objects.isEmpty() ? Outcome.done() : Outcome.again(RECHECK),
                                    row,
                                    stage,
                                    seen)
                            .publishing(List.of(Reporting.of(request, seen, verdict)));
            };
        } catch (ClusterException e) {
            return e.kind() == ClusterException.Kind.STALE
                    ? Outcome.again(AFTER_STALE_READ)
                    : Outcome.failed(e.getMessage())
                            .publishing(List.of(Reporting.of(
                                    request, seen, Decision.Tell.error(e.kind().reason(), e.getMessage()))));
        }
    }

    private Outcome storing(Outcome next, ApplicationEntity row, Stage stage, Sighting seen) {
        return next.storing(
                () -> applications.getReferenceById(row.getId()).advance(new ApplicationProgress(stage, seen)));
    }
}
