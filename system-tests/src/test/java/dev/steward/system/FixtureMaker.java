package dev.steward.system;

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
import dev.steward.juju.conf.ConfFiles;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.Platform;
import dev.steward.sandbox.juju.StandInController;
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
class FixtureMaker {
    @AutoClose
    private final OwnSuite suite = new OwnSuite("fixture");

    @Test
    void write(@TempDir Path agentData) throws Exception {
        suite.start();
        try (var platform = new Platform(suite.kafka.bootstrap(), _ -> {});
                var home = StandInController.start();
                var target = StandInController.start();
                var followed = Followed.start(platform)) {
            followed.add();
            followed.await(ExternalControllerStatus.Status.CONNECTED);
            new ManagedModel(platform, "never-created").deploy("db", 1, Specifications.PLAIN);
            migrate(deployed(platform, "shop", home), home, target, agentData);

            ManagedModel locked = deployed(platform, "locked", home);
            locked.enter("1", Phase.QUIESCE, target.details());
            locked.await(MigrationStatus.Outcome.SUCCEEDED);
            locked.scale("db", 2);

            ManagedModel stuck = deployed(platform, "stuck", home);
            stuck.send(
                    version -> new ModelResourcesChanged(stuck.uuid(), version, List.of(new Resource("offer", "db"))));
            stuck.destroy(ModelStorage.DESTROY);

            ManagedModel gone = deployed(platform, "gone", home);
            gone.destroy(ModelStorage.RELEASE);
            gone.await(ModelStatus.Status.REMOVED);
            suite.awaitIdle();
            suite.stop();
            new Fixture(Fixture.ALL.resolve(System.getProperty("steward.fixture")))
                    .write(suite, followed.given().addresses().getFirst(), agentData);
        }
    }

    private static ManagedModel deployed(Platform platform, String name, StandInController home) {
        var model = new ManagedModel(platform, name);
        model.create(home.details());
        model.deploy("db", 1, Specifications.WITH_STORAGE);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        return model;
    }

    private void migrate(ManagedModel model, StandInController home, StandInController target, Path agentData)
            throws IOException {
        model.deploy("web", 1, Specifications.PLAIN);
        model.await("web", ApplicationStatus.Status.ACTIVE);
        model.remove("web", ApplicationStorage.KEEP);
        model.await("web", ApplicationStatus.Status.REMOVED);
        var files = new ConfFiles(agentData, Fixture.AGENT);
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
        target.addAgent(model.uuid(), Fixture.AGENT, StandInController.passwordHash("only-for-tests"));
        target.addAgent(
                model.uuid(),
                new AgentTag("application-db"),
                model.await("db", ApplicationStatus.Status.ACTIVE).passwordHash());
        try (var _ = Replica.startAgent(
                Map.of("STEWARD_KAFKA_BOOTSTRAP", suite.kafka.bootstrap()),
                "--tag=" + Fixture.AGENT,
                "--data-dir=" + agentData)) {
            for (Phase phase : List.of(Phase.QUIESCE, Phase.VALIDATION, Phase.SUCCESS, Phase.DONE)) {
                model.enter("1", phase, target.details(), Fixture.AGENT);
                model.await(MigrationStatus.Outcome.SUCCEEDED);
            }
        }
    }
}
