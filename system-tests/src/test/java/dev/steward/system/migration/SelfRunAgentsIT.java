package dev.steward.system.migration;

import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.Report;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import dev.steward.juju.conf.JujuAgentConfFiles;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.SharedSandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("slow")
class SelfRunAgentsIT {
    private static final AgentTag APPLICATION = new AgentTag("application-db");
    private static final AgentTag UNIT = new AgentTag("unit-web-0");
    private static final AgentTag MACHINE = new AgentTag("machine-0");
    private static final List<AgentTag> AGENTS = List.of(APPLICATION, UNIT, MACHINE);

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final StandInController target = StandInController.start();

    @TempDir
    Path dataDir;

    private final ModelDriver model = steward.newModel();
    private final Map<AgentTag, ServiceReplica> running = new HashMap<>();
    private final Set<String> nonces = ConcurrentHashMap.newKeySet();

    @AfterEach
    void stopAgents() {
        running.values().forEach(agent -> agent.process().kill());
    }

    @Test
    void aMigrationWaitsForThreeAgentsNamesAStoppedOneAndEndsWithAllFilesOnTheTarget() throws IOException {
        model.create(null);
        target.addModel(model.uuid(), model.name());
        target.intercept((request, reply) -> {
            nonces.add(request.path("params").path("nonce").asString(""));
            return Optional.of(reply.toString());
        });
        for (AgentTag agent : AGENTS) {
            writeTemplate(agent);
            target.addAgent(model.uuid(), agent, StandInController.passwordHash("old-secret"));
        }
        running.put(APPLICATION, start(APPLICATION));
        running.put(UNIT, start(UNIT));
        running.values().forEach(ServiceReplica::awaitReady);
        ServiceReplica twin = start(UNIT);
        assertThatThrownBy(twin.process()::awaitSuccess)
                .hasMessageContainingAll("status 1", "another process already runs unit-web-0");

        enterPhase(Phase.QUIESCE);
        aKilledHolderOfTheMachineLockGivesWayToItsWaiter();
        model.awaitMigration(
                "all but the stopped agent", status -> status.waitingFor().equals(List.of("machine-0")));
        running.put(MACHINE, start(MACHINE));
        model.await(SUCCEEDED);
        enterPhase(Phase.VALIDATION);
        model.await(SUCCEEDED);
        assertThat(target.logins(model.uuid()))
                .as("each with its old password")
                .containsExactlyInAnyOrderElementsOf(AGENTS);
        assertThat(nonces).contains("nonce-of-machine-0");

        running.get(MACHINE).close();
        enterPhase(Phase.SUCCESS);
        model.awaitMigration(
                "all but the stopped agent", status -> status.waitingFor().equals(List.of("machine-0")));
        assertThat(files(UNIT).read().controller()).isEqualTo(target.details().uuid());
        assertThat(files(MACHINE).read().controller())
                .isNotEqualTo(target.details().uuid());
        enterPhase(Phase.DONE);
        running.put(MACHINE, start(MACHINE));
        model.await(SUCCEEDED);

        for (AgentTag agent : AGENTS) {
            assertThat(files(agent).current())
                    .content()
                    .contains(
                            target.details().uuid().value(),
                            target.details().addresses().getFirst().value(),
                            "kept: as it was");
            await().untilAsserted(() -> assertThat(dataDir.resolve(agent + ".calls"))
                    .content()
                    .startsWith("lockdown QUIESCE\n")
                    .endsWith("unlock DONE\n"));
            assertThat(running.get(agent).log()).content().doesNotContain("-secret", " ERROR ");
        }
        assertThat(steward.reportsAbout(model.name()))
                .hasSize(9)
                .map(Report::key)
                .doesNotHaveDuplicates();
        URI machine = running.get(MACHINE).address();
        assertThat(ServiceReplica.actuator(machine, "health"))
                .contains("\"status\":\"UP\"")
                .doesNotContain("DEGRADED", "\"db\"");
        assertThat(ServiceReplica.actuator(machine, "prometheus"))
                .contains("steward_worker_failing{service=\"agent\",worker=\"migration\"} 0");
        assertThat(ServiceReplica.actuator(machine, "loggers/dev.steward")).contains("\"configuredLevel\":\"DEBUG\"");
        assertThat(lockAsSeenBy(MACHINE)
                        .path("history")
                        .valueStream()
                        .map(turn -> turn.path("purpose").asString()))
                .contains("copy the template", "lockdown", "write agent.conf", "unlock");
    }

    /** Kills the agent that holds the machine lock. The lockdown commands hang until the file {@code go} exists. */
    private void aKilledHolderOfTheMachineLockGivesWayToItsWaiter() throws IOException {
        JsonNode lock = await().until(
                        () -> lockAsSeenBy(UNIT),
                        seen -> seen.path("holder").isObject()
                                && seen.path("waiters").size() == 1);
        var holder = new AgentTag(lock.path("holder").path("agent").asString());
        var waiter = new AgentTag(lock.path("waiters").path(0).path("agent").asString());
        assertThat(List.of(holder, waiter)).containsExactlyInAnyOrder(APPLICATION, UNIT);
        assertThat(dataDir.resolve(waiter + ".calls")).doesNotExist();
        await().until(() -> Files.exists(dataDir.resolve(holder + ".calls")));

        running.get(holder).process().kill();
        await().until(() ->
                lockAsSeenBy(waiter).path("holder").path("agent").asString("").equals(waiter.value()));
        Files.createFile(dataDir.resolve("go"));
        running.put(holder, start(holder));
    }

    private JsonNode lockAsSeenBy(AgentTag agent) {
        return JsonMapper.shared()
                .readTree(ServiceReplica.actuator(running.get(agent).address(), "workers"))
                .path("machineLock");
    }

    private void enterPhase(Phase phase) {
        model.enterPhase("1", phase, target.details(), AGENTS.toArray(AgentTag[]::new));
    }

    private JujuAgentConfFiles files(AgentTag agent) {
        return new JujuAgentConfFiles(dataDir, agent);
    }

    private void writeTemplate(AgentTag agent) throws IOException {
        Files.writeString(
                Files.createDirectories(files(agent).directory()).resolve("template-agent.conf"),
                """
                # format 2.0
                tag: %s
                controller: controller-00000000-0000-4000-8000-000000000001
                model: model-%s
                upgradedToVersion: 3.6.0
                apipassword: unknown-secret
                oldpassword: old-secret
                nonce: nonce-of-%1$s
                loggingconfig: <root>=DEBUG
                kept: as it was
                """.formatted(agent, model.uuid()));
    }

    private ServiceReplica start(AgentTag agent) {
        String note = "cd '" + dataDir + "' && echo %s \"$STEWARD_MIGRATION_PHASE\" >>\"$STEWARD_AGENT.calls\"";
        return ServiceReplica.startAgent(
                Map.of("STEWARD_KAFKA_BOOTSTRAP", SharedSandbox.sandbox().kafkaBootstrap()),
                agent.equals(APPLICATION) ? "--application-name=db" : "--tag=" + agent,
                "--data-dir=" + dataDir,
                "--on-lockdown=" + note.formatted("lockdown") + " && until [ -e go ]; do /bin/sleep 0.05; done",
                "--on-unlock=" + note.formatted("unlock"));
    }
}
