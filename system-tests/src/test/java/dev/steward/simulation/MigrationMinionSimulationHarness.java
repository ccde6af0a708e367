package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.minion.MigrationMinionEventHandler;
import dev.steward.minion.migration.AgentAnswerEntity;
import dev.steward.minion.migration.AgentAnswerRepository;
import dev.steward.minion.migration.MigrationEntity;
import dev.steward.minion.migration.MigrationReconciler;
import dev.steward.minion.migration.MigrationRepository;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.AgentSecretControllerMatch;
import dev.steward.minion.migration.rules.DeployedPeerServices;
import dev.steward.minion.migration.rules.MigrationPlan;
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
final class MigrationMinionSimulationHarness extends SimulatedServiceRuntime {
    private final EventHandler handler;
    private final Reconciler reconciler;

    MigrationMinionSimulationHarness(Simulation simulation) {
        super(simulation);
        var migrations = new MigrationTable();
        var answers = new AnswerTable();
        handler =
                new MigrationMinionEventHandler(migrations, answers, (_, key) -> retractAnswer(key), simulation.clock);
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
        simulation.reached(SimulationCoverageGoal.MIGRATION_ANSWER_EXPIRED);
        forgetPublished(MigrationReported.class, key);
        simulation.invariants.noteRetracted(key);
    }

    private Map<AgentTag, AgentCredentials> readSecrets(ModelUuid model, MigrationPlan.ReadSecrets request)
            throws SecretsUnreadableException {
        try {
            return request.namespaces().stream()
                    .flatMap(name -> simulation.apiServer.read().all(Kind.SECRET, name.value()).stream())
                    .filter(secret -> model.equals(secret.model) && secret.application != null && !secret.terminating)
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
        AgentSecretControllerMatch controller = expected != null && JujuAgentConfigSecret.pointsAt(data, expected)
                ? AgentSecretControllerMatch.EXPECTED
                : JujuAgentConfigSecret.hasController(data)
                        ? AgentSecretControllerMatch.OTHER
                        : AgentSecretControllerMatch.NONE;
        return new AgentCredentials(
                controller,
                new JujuAgentPassword(JujuAgentConfigSecret.password(data).orElseThrow()));
    }

    private Map<AgentTag, AgentLoginResult> logIn(
            Controller target, ModelUuid model, Map<AgentTag, JujuAgentPassword> passwords)
            throws InterruptedException {
        simulation.yieldToScheduler();
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        var results = new HashMap<AgentTag, AgentLoginResult>();
        for (AgentTag agent : passwords.keySet()) {
            results.put(
                    agent,
                    simulation.random.fault(3)
                            ? new AgentLoginResult.Failed(
                                    simulation.random.among(List.of(AgentLoginResult.FailureKind.values())),
                                    Reason.CONTROLLER_UNREACHABLE,
                                    "The login to " + model + " has failed")
                            : new AgentLoginResult.Passed(target));
        }
        return results;
    }

    private final class MigrationTable extends InMemoryExpiringRepository<MigrationEntity>
            implements MigrationRepository {
        MigrationTable() {
            super(MigrationMinionSimulationHarness.this.database);
        }
    }

    private final class AnswerTable extends InMemoryRepository<AgentAnswerEntity> implements AgentAnswerRepository {
        AnswerTable() {
            super(MigrationMinionSimulationHarness.this.database);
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
