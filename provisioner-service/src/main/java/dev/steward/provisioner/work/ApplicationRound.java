package dev.steward.provisioner.work;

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
import dev.steward.provisioner.cluster.SpotCheck;
import dev.steward.provisioner.cluster.Survey;
import dev.steward.provisioner.model.Action;
import dev.steward.provisioner.model.ApplicationProgress;
import dev.steward.provisioner.model.Decision;
import dev.steward.provisioner.model.Evidence;
import dev.steward.provisioner.model.Hosting;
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
import dev.steward.runtime.store.Rows;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.WorkKey;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Observes an application, decides, and does the one thing decided. */
@Component
class ApplicationRound {
    private static final Duration AFTER_STALE_READ = Duration.ofMillis(100);

    /** The watch ends this wait when the cache has the writes, which spares the next round the server. */
    private static final Duration AFTER_WRITES = Duration.ofMillis(250);

    private static final Duration FIRST_ROUND = Duration.ofSeconds(5);

    private record Look(ApplicationObjects objects, Decision decision) {}

    private final Rows<ModelEntity> modelRows;
    private final Rows<ApplicationEntity> applicationRows;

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
        this.modelRows = new Rows<>(models);
        this.applicationRows = new Rows<>(applications);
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
        ApplicationEntity row = applicationRows.find(key.toString()).orElse(null);
        if (row == null) {
            return Outcome.done();
        }
        Optional<ModelEntity> home = modelRows.find(key.subject());
        Model model = home.map(ModelEntity::wanted).orElse(Model.UNKNOWN);
        var request = new Request(new ModelUuid(key.subject()), row.name(), model, row.wanted(), policy);
        Memory memory = row.progress();
        if (model.released()) {
            return Provisioning.released(request, memory.report())
                    .map(report -> telling(Outcome.done(), request, memory, report))
                    .orElse(Outcome.done());
        }
        if (memory.report() == null
                && Hosting.wantedBy(model).isPresent()
                && home.orElseThrow().progress().equals(Hosting.PENDING)) {
            // The model's first round is yet to end, and will wake this one.
            return Outcome.again(FIRST_ROUND);
        }
        try {
            Writer writer = kubernetes.writer(Labels.of(request.modelUuid(), request.name()), lease::require);
            return shortcut(request, memory, writer)
                    .orElseGet(() -> carryOut(lookAtEverything(key, request, memory), memory, writer));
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

    /** Nothing if the cache does not suffice, or a write shows that it was wrong. */
    private Optional<Outcome> shortcut(Request request, Memory memory, Writer writer) {
        if (!mirror.isCurrent() || request.isOnlyObserved(memory.progress().stage())) {
            return Optional.empty();
        }
        Look cached = judge(survey.read(mirror, request), memory.progress());
        boolean stands = switch (Evidence.neededFor(
                cached.decision(), request, memory, cached.objects().sighting())) {
            case CACHE -> true;
            case SPOT_CHECK ->
                judge(survey.read(new SpotCheck(kubernetes, mirror), request), memory.progress())
                        .decision()
                        .equals(cached.decision());
            case EVERYTHING -> false;
        };
        if (!stands) {
            return Optional.empty();
        }
        count("cache");
        try {
            return Optional.of(
                    cached.decision() instanceof Decision.Advance(ApplicationProgress next)
                            ? advancing(
                                    Outcome.again(Duration.ZERO), request, memory, new Memory(next, memory.report()))
                            : carryOut(cached, memory, writer));
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.STALE) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Look lookAtEverything(WorkKey key, Request request, Memory memory) {
        count("server");
        if (!request.isOnlyObserved(memory.progress().stage())) {
            return judge(survey.read(kubernetes, request), memory.progress());
        }
        ModelCreated model = request.model().created();
        if (model != null
                && request.application().specification() != null
                && !request.model().destroying()) {
            observed.follow(model.name(), key);
        }
        return judge(survey.observe(request), memory.progress());
    }

    private Look judge(ApplicationObjects objects, ApplicationProgress progress) {
        return new Look(objects, Provisioning.decide(objects.request(), progress, objects.sighting(), clock.instant()));
    }

    private void count(String source) {
        meters.counter("steward.provisioner.rounds", "source", source).increment();
    }

    private Outcome carryOut(Look look, Memory memory, Writer writer) {
        ApplicationObjects objects = look.objects();
        Request request = objects.request();
        return switch (look.decision()) {
            case Decision.Advance(ApplicationProgress next) -> {
                Decision.Tell verdict = Provisioning.verdictAfter(next, request, objects.sighting(), clock.instant())
                        .orElse(null);
                if (verdict != null) {
                    ApplicationStatus report = Reporting.of(request, next, objects.sighting(), verdict);
                    yield advancing(after(verdict), request, memory, new Memory(next, report))
                            .publishing(List.of(report));
                }
                yield advancing(Outcome.again(Duration.ZERO), request, memory, new Memory(next, memory.report()));
            }
            case Decision.Act(List<Action> actions) -> {
                objects.carryOut(actions, writer);
                yield Outcome.again(AFTER_WRITES);
            }
            case Decision.Tell verdict -> {
                ApplicationStatus report = Reporting.of(request, memory.progress(), objects.sighting(), verdict);
                if (request.allowsNotes()) {
                    Notes.leave(objects, memory.report(), report, writer, clock.instant());
                }
                yield telling(after(verdict), request, memory, report);
            }
        };
    }

    private static Outcome after(Decision.Tell verdict) {
        Duration recheck = verdict.recheck();
        return recheck == null ? Outcome.done() : Outcome.again(recheck);
    }

    private Outcome advancing(Outcome next, Request request, Memory before, Memory after) {
        boolean sameStage = after.progress().stage() == before.progress().stage();
        return storing(next, request, after).waking(sameStage ? List.of() : List.of(WorkKey.of(request.modelUuid())));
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
