package dev.steward.system.recovery;

import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import dev.steward.juju.conf.JujuAgentConfFiles;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.DedicatedSandbox;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ServiceReplica;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Brings models into many different states, and writes them as the fixture that {@code steward.fixture} names. It
 * runs only when it is selected by name.
 */
@Tag("slow")
class ReleaseDataFixtureWriter {
    @AutoClose
    private final DedicatedSandbox steward = new DedicatedSandbox("fixture");

    @Test
    void write(@TempDir Path agentData) throws Exception {
        steward.start();
        try (var platform = new EventAndReportClient(steward.kafka.bootstrap(), _ -> {});
                var home = StandInController.start();
                var target = StandInController.start();
                var watched = ExternalControllerDriver.start(platform)) {
            watched.add();
            watched.await(ExternalControllerStatus.Status.CONNECTED);
            new ModelDriver(platform, "never-created").deploy("db", 1, SampleApplicationSpecs.PLAIN);
            migrate(deployed(platform, "shop", home), home, target, agentData);

            ModelDriver locked = deployed(platform, "locked", home);
            locked.enterPhase("1", Phase.QUIESCE, target.details());
            locked.await(MigrationStatus.Outcome.SUCCEEDED);
            locked.scale("db", 2);

            ModelDriver stuck = deployed(platform, "stuck", home);
            stuck.send(
                    version -> new ModelResourcesChanged(stuck.uuid(), version, List.of(new Resource("offer", "db"))));
            stuck.destroy(ModelStorage.DESTROY);

            ModelDriver gone = deployed(platform, "gone", home);
            gone.destroy(ModelStorage.RELEASE);
            gone.await(ModelStatus.Status.REMOVED);
            steward.awaitIdle();
            steward.stop();
            new PreviousReleaseDataFixture(
                            PreviousReleaseDataFixture.ALL.resolve(System.getProperty("steward.fixture")))
                    .write(steward, watched.initial().addresses().getFirst(), agentData);
        }
    }

    private static ModelDriver deployed(EventAndReportClient platform, String name, StandInController home) {
        var model = new ModelDriver(platform, name);
        model.create(home.details());
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        return model;
    }

    private void migrate(ModelDriver model, StandInController home, StandInController target, Path agentData)
            throws IOException {
        model.deploy("web", 1, SampleApplicationSpecs.PLAIN);
        model.await("web", ApplicationStatus.Status.ACTIVE);
        model.remove("web", ApplicationStorage.KEEP);
        model.await("web", ApplicationStatus.Status.REMOVED);
        var files = new JujuAgentConfFiles(agentData, PreviousReleaseDataFixture.AGENT);
        Files.createDirectories(files.directory());
        Files.writeString(files.current(), """
                # format 2.0
                tag: machine-0
                controller: controller-%s
                model: model-%s
                upgradedToVersion: 3.6.0
                apipassword: only-for-tests
                """.formatted(home.details().uuid(), model.uuid()));
        target.addModel(model.uuid(), model.name());
        target.addAgent(
                model.uuid(), PreviousReleaseDataFixture.AGENT, StandInController.passwordHash("only-for-tests"));
        target.addAgent(
                model.uuid(),
                new AgentTag("application-db"),
                model.await("db", ApplicationStatus.Status.ACTIVE).passwordHash());
        try (var _ = ServiceReplica.startAgent(
                Map.of("STEWARD_KAFKA_BOOTSTRAP", steward.kafka.bootstrap()),
                "--tag=" + PreviousReleaseDataFixture.AGENT,
                "--data-dir=" + agentData)) {
            for (Phase phase : List.of(Phase.QUIESCE, Phase.VALIDATION, Phase.SUCCESS, Phase.DONE)) {
                model.enterPhase("1", phase, target.details(), PreviousReleaseDataFixture.AGENT);
                model.await(MigrationStatus.Outcome.SUCCEEDED);
            }
        }
    }
}
