package dev.steward.minion.migration;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.StateMessage;
import dev.steward.events.Topic;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.minion.login.AgentLoginClient;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.DeployedPeerServices;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.minion.migration.rules.MigrationPlan;
import dev.steward.minion.migration.rules.MigrationPlanner;
import dev.steward.minion.migration.rules.MigrationState;
import dev.steward.minion.migration.rules.ObservedMigration;
import dev.steward.minion.migration.rules.ObservedMigrationAgents;
import dev.steward.minion.secrets.AgentCredentials;
import dev.steward.minion.secrets.AgentSecretReader;
import dev.steward.minion.secrets.SecretsUnreadableException;
import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Reconciles one model's migration. It reads Secrets and logs in as the planner asks, until the plan is to report. */
@Component
public class MigrationReconciler implements Reconciler {
    private static final Duration MIN_POLL_DELAY = Duration.ofMillis(250);
    private static final Duration MAX_POLL_DELAY = Duration.ofSeconds(2);

    private final MigrationRepository migrations;
    private final EntityReader<MigrationEntity> rows;
    private final AgentAnswerRepository answers;
    private final AgentSecretReader secretReader;
    private final AgentLoginClient loginClient;
    private final DeployedPeerServices deployed;
    private final Clock clock;

    public MigrationReconciler(
            MigrationRepository migrations,
            EntityReader<MigrationEntity> rows,
            AgentAnswerRepository answers,
            AgentSecretReader secretReader,
            AgentLoginClient loginClient,
            DeployedPeerServices deployed,
            Clock clock) {
        this.migrations = migrations;
        this.rows = rows;
        this.answers = answers;
        this.secretReader = secretReader;
        this.loginClient = loginClient;
        this.deployed = deployed;
        this.clock = clock;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.MIGRATION_REPORTS, Topic.LOCK);
    }

    @Override
    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        Instant started = clock.instant();
        var model = new ModelUuid(context.key().subject());
        MigrationEntity row = rows.find(model.value()).orElseThrow();
        DesiredMigration desired = row.wanted();
        MigrationState state = row.progress();
        var observed = ObservedMigration.of(deployed, answers.answersToCurrentPhase(desired));
        Map<AgentTag, AgentCredentials> secrets = Map.of();
        Duration retryAfter = Duration.ZERO;
        while (true) {
            switch (MigrationPlanner.plan(desired, state, observed, clock.instant())) {
                case MigrationPlan.ReadSecrets request -> {
                    try {
                        secrets = secretReader.read(model, request);
                        observed = observed.with(controllersIn(secrets));
                    } catch (SecretsUnreadableException e) {
                        retryAfter = e.retryAfter();
                        observed = observed.with(new ObservedMigrationAgents.SecretsUnreadable(
                                e.reason(), "The agents' Secrets cannot be listed. " + e.getMessage()));
                    }
                }
                case MigrationPlan.LogIn request -> observed = observed.with(logIn(model, request, secrets));
                case MigrationPlan.Store(MigrationState next) -> {
                    return ReconcileOutcome.done().storing(() -> store(model, next));
                }
                case MigrationPlan.Report(
                        MigrationState next,
                        List<StateMessage> messages,
                        MigrationPlan.Requeue requeue) -> {
                    return outcome(requeue, Duration.between(started, clock.instant()), retryAfter)
                            .storing(() -> store(model, next))
                            .publishing(messages);
                }
            }
        }
    }

    private static ObservedMigrationAgents controllersIn(Map<AgentTag, AgentCredentials> secrets) {
        return new ObservedMigrationAgents.Secrets(secrets.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, secret -> secret.getValue().controller())));
    }

    private ObservedMigrationAgents logIn(
            ModelUuid model, MigrationPlan.LogIn request, Map<AgentTag, AgentCredentials> secrets)
            throws InterruptedException {
        var results = new HashMap<AgentTag, AgentLoginResult>();
        var passwords = new LinkedHashMap<AgentTag, JujuAgentPassword>();
        for (AgentTag agent : request.agents()) {
            AgentCredentials credentials = secrets.get(agent);
            if (credentials == null || credentials.password() == null) {
                results.put(
                        agent,
                        AgentLoginResult.rejected(
                                Reason.NO_PASSWORD, "The agent's Secret is gone or holds no password"));
            } else {
                passwords.put(agent, credentials.password());
            }
        }
        results.putAll(loginClient.logIn(request.target(), model, passwords));
        return new ObservedMigrationAgents.Logins(results);
    }

    private void store(ModelUuid model, MigrationState state) {
        migrations.getReferenceById(model.value()).setProgress(state);
    }

    private static ReconcileOutcome outcome(MigrationPlan.Requeue requeue, Duration runTime, Duration retryAfter) {
        return switch (requeue) {
            case NEVER -> ReconcileOutcome.done();
            case AT_ONCE -> ReconcileOutcome.again(Duration.ZERO);
            // A slow list of Secrets is repeated less often, because it also slows the provisioner that is rewriting
            // them.
            case SOON ->
                ReconcileOutcome.again(Duration.ofMillis(
                        Math.clamp(10 * runTime.toMillis(), MIN_POLL_DELAY.toMillis(), MAX_POLL_DELAY.toMillis())));
            case AFTER_BACKOFF -> ReconcileOutcome.failed("the migration's report says why", retryAfter);
        };
    }
}
