package dev.steward.system.client;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.cli.CliException;
import dev.steward.client.KafkaConnection;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
import dev.steward.client.request.WaitCondition;
import dev.steward.events.EventLimits;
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
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.CliRun;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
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
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @RunsConcurrently
    void theClientRaisesACountedVersionByOneSoThePlatformsNextVersionsStillApply() {
        ModelDriver model = deployed(SampleApplicationSpecs.PLAIN);
        String db = model.name() + "/db";
        long counted = model.await("db", ACTIVE).observed().get("application");

        assertThat(CliRun.of("scale --wait -o json", db, 2)
                        .json()
                        .at("/reports/0/observed/application")
                        .asLong())
                .isEqualTo(counted + 1);

        steward.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, counted + 2, 0));
        assertThat(awaitVersion(model, counted + 2).scale()).isZero();
        steward.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, counted, 9));
        assertThat(CliRun.of("history", db).expectExit(0))
                .containsPattern("overtaken .*scaled to 9 .*; overtaken wholly by: scaled to 0");
    }

    @RunsConcurrently
    void aWaitFailsWhenItsRequestIsOvertaken() throws Exception {
        ModelDriver model = deployed(SampleApplicationSpecs.PLAIN);
        long waiting = model.await("db", ACTIVE).observed().get("application") + 1;
        model.deploy("db", 1, """
                {"containers": [{"name": "db", "image": "example:2", "envFromSecrets": {"A": {"secret": "absent", "key": "a"}}}]}""");
        awaitVersion(model, waiting);

        var command = new FutureTask<>(() -> CliRun.of("scale --wait", model.name() + "/db", 2));
        Thread.startVirtualThread(command);
        awaitVersion(model, waiting + 1);
        steward.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, waiting + 2, 0));

        assertThat(command.get().expectExit(CliException.FAILED))
                .contains("was overtaken wholly by: scaled to 0")
                .doesNotContain("Done.");
    }

    @RunsConcurrently
    void ofTwoClientsThatTakeOneVersionOnlyOneSucceeds() {
        String db = deployed(SampleApplicationSpecs.PLAIN).name() + "/db";
        try (StewardClient first = session();
                StewardClient second = session()) {
            ChangeRequest won = scale(first, db, 2);
            ChangeRequest lost = scale(second, db, 3);
            first.send(won.events());
            second.send(lost.events());

            assertThatThrownBy(() -> second.refuseIfLost(lost.conditions().getFirst()))
                    .hasMessageContaining("took the same version");
            assertThatThrownBy(() -> second.await(lost.conditions(), TIMEOUT, _ -> {}))
                    .hasMessageContainingAll("Steward parked the event", "took the same version");
            assertThat(first.await(won.conditions(), TIMEOUT, _ -> {})).isEqualTo(WaitCondition.State.REACHED);
        }
        assertThat(CliRun.of("history", db).expectExit(0)).containsPattern("parked .*scaled to 3 .*as dead letter");
        assertThat(CliRun.of("scale --wait", db, 3).expectExit(0)).contains("active, 3/3");
    }

    @RunsConcurrently
    void noEventKeepsTheClientFromChangingUnlockingOrDestroying() {
        ModelDriver model = deployed(SampleApplicationSpecs.WITH_STORAGE);
        String name = model.name().value();
        try (var target = StandInController.start()) {
            for (long version :
                    List.of(EventLimits.VERSION, EventLimits.VERSION - 1, Versions.highestAt(Instant.now()))) {
                steward.platform().send(_ -> new ApplicationScaled(model.uuid(), DB, version, 0));
                steward.platform()
                        .send(_ -> new MigrationPhaseChanged(
                                model.uuid(),
                                version,
                                new MigrationId("m"),
                                Phase.QUIESCE,
                                target.details(),
                                List.of()));
            }
            steward.platform().send(_ -> new ModelDying(model.uuid(), EventLimits.VERSION, false, null, null, null));
            steward.platform().await(MigrationStatus.class, model.uuid(), "the lock", MigrationStatus::locked);
        }

        CliRun.of("migrate --abort", name).expectExit(0);
        assertThat(CliRun.of("scale --wait", name + "/db", 2).expectExit(0)).contains("active, 2/2");
        assertThat(CliRun.of("destroy --yes --wait --storage destroy", name).expectExit(0))
                .contains("): removed");
        await().untilAsserted(() -> assertThat(
                        CliRun.of("history", name).expectExit(0).lines())
                .filteredOn(line -> line.matches(".*parked as dead letter.*room for the versions after it"))
                .hasSize(5));
    }

    @RunsConcurrently
    void aDestroyThatCanNoLongerEraseFailsWithACommandThatDoes() {
        ModelDriver model = deployed(SampleApplicationSpecs.WITH_STORAGE);
        model.destroy(ModelStorage.RELEASE);
        String volume =
                model.await(ModelStatus.Status.REMOVED).leftovers().getFirst().name();

        String refusal =
                CliRun.of("destroy --yes --storage destroy", model.name()).expectExit(CliException.REFUSED);

        MatchResult command = Pattern.compile("`kubectl patch pv (\\S+) -p '(.*)'`")
                .matcher(refusal)
                .results()
                .findFirst()
                .orElseThrow();
        var kept = SharedSandbox.kubernetes().persistentVolumes().withName(volume);
        assertThat(command.group(1)).isEqualTo(volume);
        kept.patch(PatchContext.of(PatchType.STRATEGIC_MERGE), command.group(2));
        await().until(() -> kept.get() == null);
    }

    private ModelDriver deployed(String specification) {
        ModelDriver model = steward.newModel();
        model.create(null);
        model.deploy("db", 1, specification);
        model.await("db", ACTIVE);
        return model;
    }

    private ApplicationStatus awaitVersion(ModelDriver model, long version) {
        return steward.platform()
                .await(
                        ApplicationStatus.class,
                        model.uuid() + "/db",
                        "version " + version,
                        report -> EventAndReportClient.reflects(report, version));
    }

    private static StewardClient session() {
        var session = new StewardClient(
                KafkaConnection.to(SharedSandbox.sandbox().kafkaBootstrap()), StewardClient.EVERYTHING);
        session.catchUp();
        return session;
    }

    private static ChangeRequest scale(StewardClient session, String application, int scale) {
        return new ChangeRequestFactory(Instant.now()).scale(session.lookup().application(application), scale);
    }
}
