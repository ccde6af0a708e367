package dev.steward.provisioner.work;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Mirror;
import dev.steward.kubernetes.Writer;
import dev.steward.provisioner.cluster.ApplicationObjects;
import dev.steward.provisioner.cluster.Notes;
import dev.steward.provisioner.cluster.ObservedWatches;
import dev.steward.provisioner.cluster.Survey;
import dev.steward.provisioner.model.Action;
import dev.steward.provisioner.model.ApplicationProgress;
import dev.steward.provisioner.model.Decision;
import dev.steward.provisioner.model.Evidence;
import dev.steward.provisioner.model.Memory;
import dev.steward.provisioner.model.Model;
import dev.steward.provisioner.model.Policy;
import dev.steward.provisioner.model.Provisioning;
import dev.steward.provisioner.model.Reporting;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.store.ApplicationEntity;
import dev.steward.provisioner.store.ApplicationRepository;
import dev.steward.provisioner.store.ModelEntity;
import dev.steward.provisioner.store.ModelRepository;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.WorkKey;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Observes an application, decides, and does the one thing decided. */
@Component
class ApplicationRound {
    private static final Duration AFTER_STALE_READ = Duration.ofMillis(100);

    private record Look(
            ApplicationObjects objects,
            Decision decision,
            @Nullable ApplicationStatus report) {}

    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final Kubernetes kubernetes;
    private final Mirror mirror;
    private final Survey survey;
    private final ObservedWatches observed;
    private final Policy policy;
    private final Clock clock;
    private final MeterRegistry meters;

    ApplicationRound(
            ModelRepository models,
            ApplicationRepository applications,
            Kubernetes kubernetes,
            Mirror mirror,
            Survey survey,
            ObservedWatches observed,
            Policy policy,
            Clock clock,
            MeterRegistry meters) {
        this.models = models;
        this.applications = applications;
        this.kubernetes = kubernetes;
        this.mirror = mirror;
        this.survey = survey;
        this.observed = observed;
        this.policy = policy;
        this.clock = clock;
        this.meters = meters;
    }

    Outcome run(WorkKey key, Lease lease) throws InterruptedException {
        ApplicationEntity row = applications.findById(key.toString()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        Model model = models.findById(key.subject()).map(ModelEntity::wanted).orElse(Model.UNKNOWN);
        var request = new Request(new ModelUuid(key.subject()), row.name(), model, row.wanted(), policy);
        Memory memory = row.progress();
        if (model.released()) {
            return Provisioning.released(request, memory.report())
                    .map(report -> telling(Outcome.done(), request, memory, report))
                    .orElse(Outcome.done());
        }
        try {
            Writer writer = kubernetes.writer(Labels.of(request.modelUuid(), request.name()), lease::require);
            return carryOut(look(key, request, memory), memory, writer);
        } catch (ClusterException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return e.kind() == ClusterException.Kind.STALE
                    ? Outcome.again(AFTER_STALE_READ)
                    : telling(
                            Outcome.failed(e.getMessage()),
                            request,
                            memory,
                            Reporting.unseen(
                                    request,
                                    memory.report(),
                                    Decision.Tell.error(e.kind().reason(), e.getMessage())));
        }
    }

    private Look look(WorkKey key, Request request, Memory memory) {
        if (request.isOnlyObserved(memory.progress().stage())) {
            ModelCreated model = request.model().created();
            if (model != null
                    && request.application().specification() != null
                    && !request.model().destroying()) {
                observed.follow(model.name(), key);
            }
            return counted("server", judge(survey.observe(request), memory));
        }
        if (memory.report() != null && mirror.isCurrent()) {
            Look cached = judge(survey.read(mirror, request), memory);
            if (cached.report() != null
                    && Evidence.cacheSuffices(cached.objects().sighting(), memory.report(), cached.report())) {
                return counted("cache", cached);
            }
        }
        return counted("server", judge(survey.read(kubernetes, request), memory));
    }

    private Look judge(ApplicationObjects objects, Memory memory) {
        Request request = objects.request();
        Decision decision = Provisioning.decide(request, memory.progress(), objects.sighting(), clock.instant());
        return new Look(
                objects,
                decision,
                decision instanceof Decision.Tell verdict
                        ? Reporting.of(request, memory.progress(), objects.sighting(), verdict)
                        : null);
    }

    private Look counted(String source, Look look) {
        meters.counter("steward.provisioner.rounds", "source", source).increment();
        return look;
    }

    private Outcome carryOut(Look look, Memory memory, Writer writer) {
        Request request = look.objects().request();
        return switch (look.decision()) {
            case Decision.Advance(ApplicationProgress next) ->
                storing(Outcome.again(Duration.ZERO), request, new Memory(next, memory.report()))
                        .waking(
                                next.stage() == memory.progress().stage()
                                        ? List.of()
                                        : List.of(WorkKey.of(request.modelUuid())));
            case Decision.Act(List<Action> actions) -> {
                look.objects().carryOut(actions, writer);
                yield Outcome.again(Duration.ZERO);
            }
            case Decision.Tell verdict -> {
                ApplicationStatus report = requireNonNull(look.report());
                if (request.allowsNotes()) {
                    Notes.leave(look.objects(), memory.report(), report, writer, clock.instant());
                }
                Duration recheck = verdict.recheck();
                yield telling(recheck == null ? Outcome.done() : Outcome.again(recheck), request, memory, report);
            }
        };
    }

    private Outcome telling(Outcome next, Request request, Memory memory, ApplicationStatus report) {
        // The outbox drops a repeat, unless the database has been restored since.
        Outcome stored =
                report.equals(memory.report()) ? next : storing(next, request, new Memory(memory.progress(), report));
        return stored.publishing(List.of(report));
    }

    private Outcome storing(Outcome next, Request request, Memory memory) {
        return next.storing(() -> applications
                .getReferenceById(request.modelUuid() + "/" + request.name())
                .remember(memory, request.model().released()));
    }
}
