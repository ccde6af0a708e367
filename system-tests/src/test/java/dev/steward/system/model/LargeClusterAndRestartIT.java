package dev.steward.system.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.ApiServerAuditLog;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.RawKafkaTestClient;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.SqlStatements;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Runs the four services with heaps of 256 MB, in a cluster that has thousands of unrelated volumes and an audit
 * log. It also tests what they do after a restart or the loss of their database.
 */
@Tag("slow")
class LargeClusterAndRestartIT {
    private static final int UNRELATED = Integer.getInteger("steward.volumes", 6000);

    private static Sandbox sandbox;
    private static KubernetesClient kubernetes;
    private static ApiServerAuditLog auditLog;

    @AutoClose
    private final EventAndReportClient platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {});

    @BeforeAll
    static void install() {
        // The provisioner may relist a quiet kind on a timer. A test would take that for a list made by a destroy.
        Sandbox.Options options =
                SharedSandbox.options("at-large").withEnvironment(Map.of("STEWARD_PROVISIONER_RELIST_PERIOD", "1h"));
        auditLog = ApiServerAuditLog.enable(options, "{level: Metadata, verbs: [get, list]}");
        sandbox = Sandbox.start(options);
        kubernetes = sandbox.cluster().client();
    }

    @AfterAll
    static void uninstall() {
        sandbox.close();
    }

    @Test
    void aDestroyListsNothingOfTheClusterAndReadsNoVolumeOfAnothers() throws IOException {
        auditLog.assumePresent();
        List<ModelDriver> models = Stream.generate(this::newModel).limit(6).toList();
        models.forEach(model -> model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE));
        models.forEach(model -> model.await("db", ApplicationStatus.Status.ACTIVE));
        IntStream.range(0, UNRELATED).parallel().forEach(LargeClusterAndRestartIT::createUnrelatedVolume);
        sandbox.restart(StewardService.UNDERTAKER, true);
        // The first destroy waits for the cache's first listings.
        ModelDriver first = newModel();
        first.forceDestroy(0, ModelStorage.DESTROY);
        first.awaitSwept();
        int before = auditLog.stewardsCalls().size();

        try (var target = StandInController.start()) {
            models.getFirst().enterPhase("1", Phase.DONE, target.details());
        }
        models.getFirst().await(MigrationStatus.Outcome.SUCCEEDED);
        models.subList(0, 3).forEach(model -> model.destroy(ModelStorage.DESTROY));
        models.subList(3, 6).forEach(model -> model.destroy(ModelStorage.RELEASE));

        assertThat(models)
                .map(model ->
                        model.await(ModelStatus.Status.REMOVED).leftovers().size())
                .containsExactly(0, 0, 0, 1, 1, 1);
        List<JsonNode> reads = auditLog.stewardsCalls();
        assertThat(uris(reads.stream().filter(LargeClusterAndRestartIT::isList)))
                .isNotEmpty()
                .allMatch(uri -> uri.contains("limit="));
        // Now and then each watch is checked with a list of one object.
        assertThat(uris(reads.stream().skip(before).filter(LargeClusterAndRestartIT::isList)))
                .anyMatch(uri -> uri.contains("/secrets"))
                .allMatch(uri -> uri.contains("/namespaces/") || uri.matches(".*[?&]limit=1(&.*)?"));
        assertThat(uris(reads.stream()))
                .anyMatch(uri -> uri.contains("/persistentvolumes/pvc-"))
                .noneMatch(uri -> uri.contains("/persistentvolumes/unrelated-"));
    }

    @Test
    void whatChangesWhileServicesAreDownOrTheirDatabaseIsLostIsFoundAgain() throws SQLException {
        ModelDriver renamed = new ModelDriver(platform, SharedSandbox.freshName());
        renamed.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        renamed.create(null);
        renamed.await("db", ApplicationStatus.Status.ACTIVE);
        var other = new ModelName(SharedSandbox.freshName());
        platform.send(_ -> new ModelCreated(renamed.uuid(), 1, other, false, null, null));
        ModelDriver released = newModel();
        released.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        released.await("db", ApplicationStatus.Status.ACTIVE);
        released.destroy(ModelStorage.RELEASE);
        var volume = kubernetes
                .persistentVolumes()
                .withName(released.await(ModelStatus.Status.REMOVED)
                        .leftovers()
                        .getFirst()
                        .name());

        sandbox.stop(StewardService.UNDERTAKER, true);
        sandbox.stop(StewardService.PROVISIONER, false);
        volume.delete();
        await().until(() -> volume.get() == null);
        SqlStatements.run(sandbox.databaseUrl(), "DROP SCHEMA provisioner CASCADE");
        renamed.scale("db", 2);
        Stream.of(StewardService.UNDERTAKER, StewardService.PROVISIONER)
                .parallel()
                .forEach(service -> sandbox.restart(service, false));

        released.awaitModel("no leftover", it -> it.leftovers().isEmpty());
        renamed.await("db", ApplicationStatus.Status.ACTIVE);
        assertThat(new ModelKubernetesObjectReader(kubernetes, renamed.name()).names(Pod.class))
                .containsExactly("db-0", "db-1");
        assertThat(new ModelKubernetesObjectReader(kubernetes, other).namespace())
                .isEmpty();
        assertThat(renamed.await(ModelStatus.Status.AVAILABLE).name()).isEqualTo(renamed.name());
    }

    @Test
    void aRestoredUpdaterDialsNoControllerThatHasBeenRemovedSince() {
        try (var watched = ExternalControllerDriver.start(platform)) {
            watched.add();
            watched.await(ExternalControllerStatus.Status.CONNECTED);
            // The event is sent while the updater is down, so its database is out of date, as a restored backup
            // would be.
            sandbox.stop(StewardService.CONTROLLER_UPDATER, false);
            platform.send(
                    version -> new ExternalControllerRemoved(watched.initial().uuid(), version));
            var calls = new AtomicInteger();
            watched.peer().intercept((_, reply) -> {
                calls.incrementAndGet();
                return Optional.of(reply.toString());
            });

            sandbox.restart(StewardService.CONTROLLER_UPDATER, false);

            watched.await(ExternalControllerStatus.Status.REMOVED);
            assertThat(calls).hasValue(0);
        }
    }

    @Test
    void theUpdaterLocksTheQueuesRowBeforeTheControllers() throws SQLException {
        try (var watched = ExternalControllerDriver.start(platform)) {
            watched.add();
            watched.await(ExternalControllerStatus.Status.CONNECTED);

            assertLocksTheQueueFirst(
                    "controller_updater",
                    "controller",
                    watched.initial().uuid(),
                    () -> watched.peer().advertise(List.of(watched.peer().listen())));

            watched.awaitAdvertised();
            watched.remove();
        }
    }

    @Test
    void theMinionLocksTheQueuesRowBeforeTheModels() throws SQLException {
        ModelDriver model = newModel();
        try (var target = StandInController.start()) {
            model.enterPhase("1", Phase.QUIESCE, target.details());
            MigrationId id = model.await(MigrationStatus.Outcome.SUCCEEDED).migrationId();
            // After a start, a phase and an agent's answer come in one batch.
            sandbox.stop(StewardService.MIGRATION_MINION, false);
            model.enterPhase("1", Phase.ABORT, target.details());
            var answer = new MigrationReported(
                    1, Map.of(), model.uuid(), id, Phase.QUIESCE, new AgentTag("machine-0"), true, null, "");
            new RawKafkaTestClient(sandbox.kafkaBootstrap()).send(RawKafkaTestClient.record(answer, null));
        }
        var started = new CompletableFuture<Void>();

        assertLocksTheQueueFirst(
                "migration_minion",
                "model",
                model.uuid(),
                () -> started.completeAsync(() -> {
                    sandbox.restart(StewardService.MIGRATION_MINION, false);
                    return null;
                }));

        started.join();
        model.awaitMigration("no lock", it -> !it.locked());
    }

    /**
     * Locks the work queue's row as a run's commit does, and asserts that the service waits for it without locking
     * the subject's row.
     */
    private static void assertLocksTheQueueFirst(String schema, String table, Object subject, Runnable change)
            throws SQLException {
        try (var connection = DriverManager.getConnection(sandbox.databaseUrl());
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute(
                    "INSERT INTO %s.work (subject, item) VALUES ('%s', '') ON CONFLICT (subject, item) DO UPDATE SET wakes = 0"
                            .formatted(schema, subject));
            change.run();
            await().until(() -> statement
                    .executeQuery(
                            "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))")
                    .next());

            assertThat(statement
                            .executeQuery("SELECT FROM %s.%s WHERE id = '%s' FOR UPDATE SKIP LOCKED"
                                    .formatted(schema, table, subject))
                            .next())
                    .as("the subject's row is free")
                    .isTrue();
        }
    }

    private ModelDriver newModel() {
        var model = new ModelDriver(platform, SharedSandbox.freshName());
        model.create(null);
        return model;
    }

    private static void createUnrelatedVolume(int number) {
        kubernetes.resource("""
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: unrelated-%d, finalizers: [kubernetes.io/pv-protection]}
                spec:
                  accessModes: [ReadWriteOnce]
                  capacity: {storage: 1Gi}
                  storageClassName: unrelated
                  csi: {driver: example.com, volumeHandle: unrelated-%<d}
                  claimRef: {namespace: elsewhere, name: data-%<d, uid: uid-%<d}
                """.formatted(number)).create();
    }

    private static boolean isList(JsonNode call) {
        return call.get("verb").asString().equals("list");
    }

    private static List<String> uris(Stream<JsonNode> calls) {
        return calls.map(call -> call.get("requestURI").asString()).toList();
    }
}
