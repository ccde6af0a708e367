package dev.steward.minion.work;

import dev.steward.events.Topic;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.minion.agent.AgentSecrets;
import dev.steward.minion.agent.Logins;
import dev.steward.minion.model.Decision;
import dev.steward.minion.model.Findings;
import dev.steward.minion.model.Migration;
import dev.steward.minion.model.Model;
import dev.steward.minion.model.Peers;
import dev.steward.minion.model.Phases;
import dev.steward.minion.model.Progress;
import dev.steward.minion.store.AnswerRepository;
import dev.steward.minion.store.ModelEntity;
import dev.steward.minion.store.ModelRepository;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.store.BatchingRowReader;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds out what the rules ask for until they have something to tell. */
@Component
class MinionReconciler implements Reconciler {
    private static final Duration SOON = Duration.ofMillis(250);

    private final ModelRepository models;
    private final BatchingRowReader<ModelEntity> rows;
    private final AnswerRepository answers;
    private final ClusterClient kubernetes;
    private final Logins logins;
    private final Clock clock;
    private final Peers peers;

    MinionReconciler(
            ModelRepository models,
            AnswerRepository answers,
            ClusterClient kubernetes,
            Logins logins,
            Clock clock,
            RuntimeProperties properties) {
        this.models = models;
        this.rows = new BatchingRowReader<>(models);
        this.answers = answers;
        this.kubernetes = kubernetes;
        this.logins = logins;
        this.clock = clock;
        this.peers = new Peers(
                properties.isDeployed(ServiceName.PROVISIONER), properties.isDeployed(ServiceName.UNDERTAKER));
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.MIGRATION_REPORTS, Topic.LOCK);
    }

    @Override
    public Outcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        long began = System.nanoTime();
        ModelEntity row = rows.find(key.subject()).orElseThrow();
        var uuid = new ModelUuid(row.getId());
        Model model = row.wanted();
        Migration migration = model.migration().orElse(null);
        if (migration == null) {
            return Outcome.done()
                    .storing(() -> models.getReferenceById(row.getId()).setProgress(Progress.NONE));
        }
        var phases = new Phases(model, migration, row.progress(), answers.heardIn(migration), peers);
        AgentSecrets secrets = AgentSecrets.NONE;
        Findings findings = new Findings.Nothing();
        Duration retryAfter = Duration.ZERO;
        while (true) {
            switch (phases.decide(findings, clock.instant())) {
                case Decision.ReadSecrets(List<ModelName> namespaces, var expected, var only) -> {
                    try {
                        secrets = AgentSecrets.read(kubernetes, uuid, namespaces, only);
                        findings = secrets.comparedWith(expected);
                    } catch (ClusterException e) {
                        retryAfter = e.retryAfter();
                        findings = new Findings.Trouble(
                                e.kind().reason(), "The agents' Secrets cannot be listed. " + e.getMessage());
                    }
                }
                case Decision.LogIn(Controller target, List<AgentTag> agents) ->
                    findings = logins.attempt(target, uuid, agents, secrets);
                case Decision.Tell tell -> {
                    return next(tell.next(), Duration.ofNanos(System.nanoTime() - began), retryAfter)
                            .storing(() -> models.getReferenceById(row.getId()).setProgress(tell.progress()))
                            .publishing(tell.statements());
                }
            }
        }
    }

    /** The longer a look at the Secrets takes, the more it slows the provisioner that it waits for. */
    private static Outcome next(Decision.Next next, Duration round, Duration retryAfter) {
        return switch (next) {
            case NEVER -> Outcome.done();
            case AT_ONCE -> Outcome.again(Duration.ZERO);
            case SOON ->
                Outcome.again(
                        Duration.ofMillis(Math.clamp(10 * round.toMillis(), SOON.toMillis(), 8 * SOON.toMillis())));
            case AFTER_BACKOFF -> Outcome.failed("the migration's report says why", retryAfter);
        };
    }
}
