package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.Password;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.ClusterException;
import dev.steward.minion.MinionEventHandler;
import dev.steward.minion.migration.AgentAnswerEntity;
import dev.steward.minion.migration.AgentAnswerRepository;
import dev.steward.minion.migration.MigrationEntity;
import dev.steward.minion.migration.MigrationReconciler;
import dev.steward.minion.migration.MigrationRepository;
import dev.steward.minion.migration.rules.DeployedPeerServices;
import dev.steward.minion.migration.rules.LoginResult;
import dev.steward.minion.migration.rules.Plan;
import dev.steward.minion.migration.rules.SecretTargetState;
import dev.steward.minion.secrets.AgentCredentials;
import dev.steward.minion.secrets.SecretsUnreadableException;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.Reconciler;
import dev.steward.simulation.SimulatedObject.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the real migration minion against a target controller that is at times busy, away or unwilling. */
final class MinionHarness extends SimulatedRuntime {
    private final EventHandler handler;
    private final Reconciler reconciler;

    MinionHarness(Simulation simulation) {
        super(simulation);
        var migrations = new MigrationTable();
        var answers = new AnswerTable();
        handler = new MinionEventHandler(migrations, answers, (_, key) -> retractAnswer(key), simulation.clock);
        reconciler = new MigrationReconciler(
                migrations,
                migrations,
                answers,
                this::readSecrets,
                this::logIn,
                new DeployedPeerServices(true, true),
                simulation.clock);
    }

    @Override
    EventHandler handler() {
        return handler;
    }

    @Override
    Reconciler reconciler() {
        return reconciler;
    }

    @Override
    void start() {}

    private void retractAnswer(String key) {
        simulation.reached(CoverageGoal.MIGRATION_ANSWER_EXPIRED);
        forgetPublished(MigrationReported.class, key);
        simulation.invariants.noteRetracted(key);
    }

    private Map<AgentTag, AgentCredentials> readSecrets(ModelUuid model, Plan.ReadSecrets request)
            throws SecretsUnreadableException {
        try {
            return request.namespaces().stream()
                    .flatMap(name -> simulation.apiServer.read().all(Kind.SECRET, name.value()).stream())
                    .filter(secret -> model.equals(secret.model) && !secret.terminating)
                    .filter(secret ->
                            request.agents().isEmpty() || request.agents().contains(AgentTag.of(secret.application)))
                    .collect(toMap(
                            secret -> AgentTag.of(secret.application),
                            secret -> credentials(secret.manifest.at("data").fields(), request.expected())));
        } catch (ClusterException e) {
            throw new SecretsUnreadableException(Reason.CLUSTER_UNREACHABLE, e.getMessage(), Duration.ZERO);
        }
    }

    private static AgentCredentials credentials(Map<String, Object> data, Controller expected) {
        SecretTargetState controller = expected != null && AgentSecret.pointsAt(data, expected)
                ? SecretTargetState.EXPECTED
                : AgentSecret.hasController(data) ? SecretTargetState.OTHER : SecretTargetState.NONE;
        return new AgentCredentials(
                controller, new Password(AgentSecret.password(data).orElseThrow()));
    }

    private Map<AgentTag, LoginResult> logIn(Controller target, ModelUuid model, Map<AgentTag, Password> passwords)
            throws InterruptedException {
        simulation.yieldToScheduler();
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        var results = new HashMap<AgentTag, LoginResult>();
        for (AgentTag agent : passwords.keySet()) {
            results.put(
                    agent,
                    simulation.random.fault(3)
                            ? new LoginResult.Failed(
                                    simulation.random.among(List.of(LoginResult.FailureKind.values())),
                                    Reason.CONTROLLER_UNREACHABLE,
                                    "The login to " + model + " has failed")
                            : new LoginResult.Passed(target));
        }
        return results;
    }

    private final class MigrationTable extends InMemoryExpiringRepository<MigrationEntity>
            implements MigrationRepository {
        MigrationTable() {
            super(MinionHarness.this.database);
        }
    }

    private final class AnswerTable extends InMemoryRepository<AgentAnswerEntity> implements AgentAnswerRepository {
        AnswerTable() {
            super(MinionHarness.this.database);
        }

        @Override
        public void delete(AgentAnswerEntity row) {
            remove(row);
        }

        @Override
        public List<AgentAnswerEntity> findByPhaseKey(String phaseKey) {
            return select(row -> row.phaseKey().equals(phaseKey)).toList();
        }

        @Override
        public List<AgentAnswerEntity> findTop50ByTouchedBefore(Instant time) {
            return select(row -> row.touched().isBefore(time)).toList();
        }
    }
}
