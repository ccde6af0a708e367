package dev.steward.system.model;

import static dev.steward.events.report.ModelStatus.Status.AVAILABLE;
import static dev.steward.events.report.ModelStatus.Status.DESTROYING;
import static dev.steward.events.report.ModelStatus.Status.REMOVED;
import static dev.steward.events.report.ModelStatus.Status.RETIRED;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import dev.steward.events.report.Warning;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds one model at each step between its retirement and its removal, restores them all, and kills the undertaker. */
@Tag("slow")
class RestoreRaceIT {
    /** Models that nothing holds are restored this long after their time, so each of them may end either way. */
    private static final List<Duration> CLOSE_CALLS =
            Stream.of(0, 50, 150, 300, 600, 1200).map(Duration::ofMillis).toList();

    private static final Instant LATEST_TIME = Instant.parse("9999-12-31T23:59:59Z");

    @AutoClose
    private static Sandbox sandbox;

    private final UndertakerDatabase database = new UndertakerDatabase(sandbox.databaseUrl());
    private final List<Report> reports = new ArrayList<>();
    private final List<ModelDriver> models = new ArrayList<>();
    private final List<HasMetadata> held = new ArrayList<>();

    @AutoClose
    private final EventAndReportClient platform =
            new EventAndReportClient(sandbox.kafkaBootstrap(), entry -> reports.add(entry.report()));

    // Each of these models is named for its step at the time of the kill.
    private final ModelDriver suspending = deploy();
    private final ModelDriver restoreUnread = deploy();
    private final ModelDriver laterTimeUnread = deploy();
    private final ModelDriver overdue = deploy();
    private final ModelDriver acceptanceUnsent = deploy();
    private final ModelDriver acceptanceUnread = deploy();
    private final ModelDriver deletingApplication = deploy();
    private final ModelDriver deletingNamespace = deploy();
    private final ModelDriver deletingVolume = deploy();
    private final ModelDriver removed = deploy();
    private final List<ModelDriver> closeCalls =
            CLOSE_CALLS.stream().map(_ -> deploy()).toList();

    @BeforeAll
    static void install() {
        sandbox = Sandbox.start(SharedSandbox.options("restore-race")
                .withServices(Set.of(StewardService.PROVISIONER, StewardService.UNDERTAKER)));
    }

    @ParameterizedTest(name = "database emptied: {0}")
    @ValueSource(booleans = {false, true})
    void eachModelEndsWholeOrGoneAndItsReportSaysWhich(boolean isDatabaseEmptied) throws SQLException {
        models.forEach(model -> model.await("db", ApplicationStatus.Status.ACTIVE));
        Map<ModelDriver, ModelContents> before =
                models.stream().collect(toMap(model -> model, model -> ModelContents.read(view(model))));
        retireAll();
        restoreDuringTeardown();
        restoreAroundTheDeadline();
        restoreWhileTheAcceptanceIsInTheOutbox();
        killWhileIntakeIsHeld();

        List.of(suspending, laterTimeUnread, overdue).forEach(ModelDriver::restore);
        if (isDatabaseEmptied) {
            database.empty();
        } else {
            database.releaseLifeMessages(acceptanceUnsent);
        }
        sandbox.restart(StewardService.UNDERTAKER, true);
        List.of(deletingApplication, deletingNamespace, deletingVolume).forEach(model -> model.await(DESTROYING));
        held.forEach(object -> setFinalizers(object, "null"));

        List<ModelDriver> whole = models.stream()
                .filter(model -> endsWhole(model, before.get(model)))
                .toList();
        assertThat(whole)
                .contains(suspending, restoreUnread, laterTimeUnread, overdue)
                .doesNotContain(acceptanceUnread, deletingApplication, deletingNamespace, deletingVolume, removed);
        assertThat(whole.contains(acceptanceUnsent)).isEqualTo(isDatabaseEmptied);
    }

    private void retireAll() {
        hold(view(suspending).one(Pod.class, "db-0"));
        models.forEach(model -> model.retire(LATEST_TIME, DESTROY));
        suspending.awaitModel("its pod", it -> Reason.SUSPENDING.matches(it.reason()));
        models.stream().filter(model -> !model.equals(suspending)).forEach(model -> model.await(RETIRED));
    }

    private void restoreDuringTeardown() {
        hold(view(deletingApplication).one(Secret.class, "db-application-config"));
        hold(view(deletingNamespace).one(Secret.class, "login"));
        hold(sandbox.cluster()
                .client()
                .persistentVolumes()
                .withName(view(deletingVolume).volumes().getFirst())
                .require());
        List<ModelDriver> late = List.of(deletingApplication, deletingNamespace, deletingVolume, removed);
        late.forEach(model -> model.retire(Instant.now(), DESTROY));

        deletingApplication.awaitModel("its application", it -> Reason.NOT_EMPTY.matches(it.reason()));
        deletingNamespace.awaitModel("its namespace", it -> Reason.NAMESPACE_REMAINS.matches(it.reason()));
        deletingVolume.awaitModel("its volume", it -> Reason.VOLUMES_REMAIN.matches(it.reason()));
        removed.await(REMOVED);
        late.forEach(ModelDriver::restore);
    }

    private void restoreAroundTheDeadline() {
        Instant due = Instant.now().plusSeconds(2);
        closeCalls.forEach(model -> model.retire(due, DESTROY));
        for (int i = 0; i < closeCalls.size(); i++) {
            awaitTime(due.plus(CLOSE_CALLS.get(i)));
            closeCalls.get(i).restore();
        }
    }

    /** Force with a timeout of zero would delete at once if it did not wait for the acceptance to reach Kafka. */
    private void restoreWhileTheAcceptanceIsInTheOutbox() throws SQLException {
        List<ModelDriver> accepted = List.of(acceptanceUnsent, acceptanceUnread);
        for (ModelDriver model : accepted) {
            database.holdLifeMessages(model);
            model.send(version ->
                    new ModelDying(model.uuid(), version, true, Duration.ZERO, DESTROY, null, Instant.now()));
        }
        for (ModelDriver model : accepted) {
            await().until(() -> database.hasStoredAcceptance(model));
            model.restore();
        }
    }

    private void killWhileIntakeIsHeld() throws SQLException {
        Instant due = Instant.now().plusSeconds(8);
        List<ModelDriver> early = List.of(restoreUnread, laterTimeUnread, overdue);
        early.forEach(model -> model.retire(due, DESTROY));
        early.forEach(model -> model.awaitModel("its new time", it -> it.deadline() != null));

        try (var _ = database.holdIntake()) {
            restoreUnread.restore();
            laterTimeUnread.retire(due.plus(Duration.ofDays(1)), DESTROY);
            assertThat(Instant.now()).as("Kafka has acknowledged both in time").isBefore(due);
            database.releaseLifeMessages(acceptanceUnread);
            acceptanceUnread.await("db", ApplicationStatus.Status.REMOVED);

            awaitTime(due);
            await().during(Duration.ofSeconds(2))
                    .until(() -> database.isWorkingOn(restoreUnread) && database.isWorkingOn(laterTimeUnread));
            sandbox.stop(StewardService.UNDERTAKER, true);
        }
    }

    /** Waits for the model's last report, checks Kubernetes against it, and returns whether the model is whole. */
    private boolean endsWhole(ModelDriver model, ModelContents before) {
        ModelStatus report = model.awaitModel(
                "its end", it -> it.status() == AVAILABLE || (it.status() == REMOVED && it.reason() == null));
        if (report.status() == REMOVED) {
            assertThat(report.warnings()).map(Warning::reason).containsExactly(Reason.RESTORE_TOO_LATE.code());
            assertThat(report.leftovers()).isEmpty();
            assertThat(view(model).namespace()).isEmpty();
            assertThat(view(model).volumes()).isEmpty();
            assertThat(reportsOf(model).filter(it -> it.observed().equals(report.observed())))
                    .as("the restore was never reported to have worked")
                    .allMatch(it -> it.message().contains("came too late"));
            return false;
        }
        await().untilAsserted(() -> assertThat(ModelContents.read(view(model))).isEqualTo(before));
        platform.catchUp();
        model.await("db", ApplicationStatus.Status.ACTIVE);
        assertThat(reportsOf(model))
                .as("the destroy was never reported to have begun")
                .noneMatch(it -> it.status() == DESTROYING
                        || it.status() == REMOVED
                        || !it.warnings().isEmpty());
        return true;
    }

    private ModelDriver deploy() {
        var model = new ModelDriver(platform, SharedSandbox.freshName());
        model.createWith("{\"secrets\": [{\"name\": \"login\", \"generate\": [\"password\"]}]}");
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        models.add(model);
        return model;
    }

    private void hold(HasMetadata object) {
        setFinalizers(object, "[\"" + ModelKubernetesObjectFactory.FINALIZER + "\"]");
        held.add(object);
    }

    private Stream<ModelStatus> reportsOf(ModelDriver model) {
        return reports.stream()
                .filter(report -> report.key().equals(model.uuid().value()))
                .map(ModelStatus.class::cast);
    }

    private static void setFinalizers(HasMetadata object, String json) {
        sandbox.cluster()
                .client()
                .resource(object)
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\": {\"finalizers\": " + json + "}}");
    }

    private static void awaitTime(Instant time) {
        await().pollInterval(Duration.ofMillis(5)).until(() -> !Instant.now().isBefore(time));
    }

    private static ModelKubernetesObjectReader view(ModelDriver model) {
        return new ModelKubernetesObjectReader(sandbox.cluster().client(), model.name());
    }
}
