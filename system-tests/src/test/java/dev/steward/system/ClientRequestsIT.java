package dev.steward.system;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.cli.Stop;
import dev.steward.cli.change.Change;
import dev.steward.cli.change.Goal;
import dev.steward.cli.change.Requests;
import dev.steward.cli.change.Session;
import dev.steward.client.KafkaConnection;
import dev.steward.events.Limits;
import dev.steward.events.Versions;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.Platform;
import dev.steward.sandbox.juju.StandInController;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the client while a platform or a second client sends events about the same subjects. */
class ClientRequestsIT {
    private static final ApplicationName DB = new ApplicationName("db");
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @RegisterExtension
    final Suite suite = new Suite();

    @SideBySide
    void aSenderWhoCountsIsPassedByOneStepAndItsNextVersionsStillCount() {
        ManagedModel model = deployed(Specifications.PLAIN);
        String db = model.name() + "/db";
        long counted = model.await("db", ACTIVE).observed().get("application");

        assertThat(CommandRun.of("scale --wait -o json", db, 2)
                        .json()
                        .at("/reports/0/observed/application")
                        .asLong())
                .isEqualTo(counted + 1);

        suite.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, counted + 2, 0));
        assertThat(awaitVersion(model, counted + 2).scale()).isZero();
        suite.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, counted, 9));
        assertThat(CommandRun.of("history", db).ending(0))
                .containsPattern("overtaken .*scaled to 9 .*; overtaken wholly by: scaled to 0");
    }

    @SideBySide
    void aWaitFailsWhenItsRequestIsOvertaken() throws Exception {
        ManagedModel model = deployed(Specifications.PLAIN);
        long waiting = model.await("db", ACTIVE).observed().get("application") + 1;
        model.deploy("db", 1, """
                {"containers": [{"name": "db", "image": "example:2", "envFromSecrets": {"A": {"secret": "absent", "key": "a"}}}]}""");
        awaitVersion(model, waiting);

        var command = new FutureTask<>(() -> CommandRun.of("scale --wait", model.name() + "/db", 2));
        Thread.startVirtualThread(command);
        awaitVersion(model, waiting + 1);
        suite.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, waiting + 2, 0));

        assertThat(command.get().ending(Stop.FAILED))
                .contains("was overtaken wholly by: scaled to 0")
                .doesNotContain("Done.");
    }

    @SideBySide
    void ofTwoClientsThatTakeOneVersionOnlyOneSucceeds() {
        String db = deployed(Specifications.PLAIN).name() + "/db";
        try (Session first = session();
                Session second = session()) {
            Change won = scale(first, db, 2);
            Change lost = scale(second, db, 3);
            first.send(won.events());
            second.send(lost.events());

            assertThatThrownBy(() -> second.refuseIfLost(lost.goals().getFirst()))
                    .hasMessageContaining("took the same version");
            assertThatThrownBy(() -> second.await(lost.goals(), PATIENCE, _ -> {}))
                    .hasMessageContainingAll("Steward parked the event", "took the same version");
            assertThat(first.await(won.goals(), PATIENCE, _ -> {})).isEqualTo(Goal.State.REACHED);
        }
        assertThat(CommandRun.of("history", db).ending(0)).containsPattern("parked .*scaled to 3 .*as dead letter");
        assertThat(CommandRun.of("scale --wait", db, 3).ending(0)).contains("active, 3/3");
    }

    @SideBySide
    void noEventKeepsTheClientFromChangingUnlockingOrDestroying() {
        ManagedModel model = deployed(Specifications.WITH_STORAGE);
        String name = model.name().value();
        try (var target = StandInController.start()) {
            for (long version : List.of(Limits.VERSION, Limits.VERSION - 1, Versions.highestAt(Instant.now()))) {
                suite.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, version, 0));
                suite.platform()
                        .send(_ -> new MigrationPhaseChanged(
                                model.uuid(),
                                version,
                                new MigrationId("m"),
                                Phase.QUIESCE,
                                target.details(),
                                List.of()));
            }
            suite.platform().send(_ -> new ModelDying(model.uuid(), Limits.VERSION, false, null, null, null));
            suite.platform().await(MigrationStatus.class, model.uuid(), "the lock", MigrationStatus::locked);
        }

        CommandRun.of("migrate --abort", name).ending(0);
        assertThat(CommandRun.of("scale --wait", name + "/db", 2).ending(0)).contains("active, 2/2");
        assertThat(CommandRun.of("destroy --yes --wait --storage destroy", name).ending(0))
                .contains("): removed");
        await().untilAsserted(() -> assertThat(
                        CommandRun.of("history", name).ending(0).lines())
                .filteredOn(line -> line.matches(".*parked as dead letter.*room for the versions after it"))
                .hasSize(5));
    }

    @SideBySide
    void aDestroyThatCanNoLongerEraseFailsWithACommandThatDoes() {
        ManagedModel model = deployed(Specifications.WITH_STORAGE);
        model.destroy(ModelStorage.RELEASE);
        String volume =
                model.await(ModelStatus.Status.REMOVED).leftovers().getFirst().name();

        String refusal =
                CommandRun.of("destroy --yes --storage destroy", model.name()).ending(Stop.REFUSED);

        MatchResult command = Pattern.compile("`kubectl patch pv (\\S+) -p '(.*)'`")
                .matcher(refusal)
                .results()
                .findFirst()
                .orElseThrow();
        var kept = Suite.kubernetes().persistentVolumes().withName(volume);
        assertThat(command.group(1)).isEqualTo(volume);
        kept.patch(PatchContext.of(PatchType.STRATEGIC_MERGE), command.group(2));
        await().until(() -> kept.get() == null);
    }

    private ManagedModel deployed(String specification) {
        ManagedModel model = suite.newModel();
        model.create(null);
        model.deploy("db", 1, specification);
        model.await("db", ACTIVE);
        return model;
    }

    private ApplicationStatus awaitVersion(ManagedModel model, long version) {
        return suite.platform()
                .await(
                        ApplicationStatus.class,
                        model.uuid() + "/db",
                        "version " + version,
                        report -> Platform.reflects(report, version));
    }

    private static Session session() {
        var session = new Session(KafkaConnection.to(Suite.sandbox().kafkaBootstrap()), Session.EVERYTHING);
        session.catchUp();
        return session;
    }

    private static Change scale(Session session, String application, int scale) {
        return new Requests(Instant.now()).scale(session.lookup().application(application), scale);
    }
}
