package dev.steward.system.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import dev.steward.sandbox.server.TestServerProvider;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.ShellCommands;
import dev.steward.system.support.SqlStatements;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs two replicas of each service, with the default settings, under load and real faults. {@code ./steward chaos}
 * starts it.
 */
@Tag("slow")
class ChaosCheck {
    private static final Path DIR = Path.of("target", "sandboxes", "chaos").toAbsolutePath();
    private static final Path AUDIT_LOG = DIR.resolve("kubernetes/audit.log");
    private static final Duration TIMEOUT = Duration.ofSeconds(Integer.getInteger("steward.patience", 240));
    private static final Duration BETWEEN_FAULTS = Duration.ofSeconds(3);
    private static final Duration PAST_THE_LEASE = Duration.ofSeconds(13);

    private enum Fault {
        SIGKILL,
        SIGSTOP,
        CUT_CONNECTIONS,
        KAFKA_RESTART,
        POSTGRES_RESTART,
        API_SERVER_RESTART
    }

    private final Random random = new Random(Long.getLong("steward.seed", 1));
    private final Map<StewardService, List<ServiceReplica>> replicas = new EnumMap<>(StewardService.class);
    private final List<Path> logs = new ArrayList<>();
    private final List<CompletableFuture<?>> resumptions = new ArrayList<>();

    @AutoClose
    private KafkaBroker kafka;

    @AutoClose
    private PostgresServer postgres;

    @AutoClose
    private RunningKubernetesCluster cluster;

    @BeforeEach
    void start() {
        OwnerOnlyFiles.delete(DIR);
        Path kubernetes = OwnerOnlyFiles.directory(DIR.resolve("kubernetes"));
        OwnerOnlyFiles.write(kubernetes.resolve("audit-policy.yaml"), """
                apiVersion: audit.k8s.io/v1
                kind: Policy
                omitStages: [ResponseComplete]
                rules: [{level: Metadata, verbs: [create, update, patch, delete, deletecollection]}]
                """);
        cluster = TestServerProvider.LOCAL
                .clusters(_ -> {})
                .choose(Optional.empty())
                .open(kubernetes);
        kafka = KafkaBroker.start(DIR.resolve("kafka"));
        postgres = PostgresServer.start(DIR.resolve("postgres"));
        for (StewardService service : StewardService.values()) {
            replicas.put(service, new ArrayList<>(List.of(launch(service), launch(service))));
        }
        awaitReplicas();
    }

    @AfterEach
    void stop() {
        replicas.values()
                .forEach(pair -> pair.forEach(replica -> replica.process().kill()));
    }

    @Test
    void nothingIsLostErasedOrLeakedAndWorkResumesWithinHalfAMinuteOfADeath() throws Exception {
        var caused = new TreeMap<Fault, Integer>();
        try (var recorder = new PasswordAndVolumeRecorder(cluster.client());
                var load = new ChaosLoadGenerator(kafka.bootstrap(), random.nextLong())) {
            // A round has each of the six faults once, and the first three a second time.
            var round = new ArrayList<Fault>();
            for (int left = Integer.getInteger("steward.faults", 12); left > 0; left--) {
                if (round.isEmpty()) {
                    round.addAll(List.of(Fault.values()));
                    round.addAll(List.of(Fault.SIGKILL, Fault.SIGSTOP, Fault.CUT_CONNECTIONS));
                    Collections.shuffle(round, random);
                }
                load.sendFor(BETWEEN_FAULTS);
                caused.merge(round.getLast(), 1, Integer::sum);
                cause(round.removeLast());
            }
            load.finish();
            resumptions.forEach(CompletableFuture::join);
            awaitReplicas();
            System.out.println("Faults: " + caused);

            var checker = new ChaosInvariantChecker(kafka.bootstrap(), cluster.client(), recorder, load.sent());
            List<ChaosFinding> findings = checker.findViolations(TIMEOUT, AUDIT_LOG, logs);
            findings.forEach(finding -> System.out.println("Found " + finding));
            assertThat(findings).isEmpty();
            checker.requireEvidence();

            ModelDriver locked = checkThatWorkResumesAfterADeathInEachService();
            checkThatInjectedViolationsAreFound(locked, recorder, load);
        }
    }

    private void cause(Fault fault) throws SQLException {
        StewardService service = List.copyOf(replicas.keySet()).get(random.nextInt(replicas.size()));
        List<ServiceReplica> pair = replicas.get(service);
        switch (fault) {
            case SIGKILL -> {
                // Kill the older replica, which is more likely to be the leader.
                pair.removeFirst().process().kill();
                pair.add(launch(service));
            }
            case SIGSTOP -> {
                ChildProcess process = pair.getFirst().process();
                ShellCommands.run("/bin/sh", "-c", "kill -STOP " + process.pid());
                resumptions.add(CompletableFuture.runAsync(
                        () -> {
                            if (process.isAlive()) {
                                ShellCommands.run("/bin/sh", "-c", "kill -CONT " + process.pid() + " || :");
                            }
                        },
                        CompletableFuture.delayedExecutor(PAST_THE_LEASE.toSeconds(), TimeUnit.SECONDS)));
            }
            case CUT_CONNECTIONS ->
                SqlStatements.run(
                        postgres.url(),
                        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");
            case KAFKA_RESTART -> {
                kafka.stop();
                kafka.start();
            }
            case POSTGRES_RESTART -> {
                postgres.stop();
                postgres.start();
            }
            case API_SERVER_RESTART -> cluster.restartApiServer();
        }
        // A service exits if it loses its database while it starts. Restart it, as Kubernetes would.
        replicas.forEach(
                (name, both) -> both.replaceAll(replica -> replica.process().isAlive() ? replica : launch(name)));
    }

    /**
     * Kills one replica of each service, and checks that a new model is served. Returns that model, which is still
     * locked.
     */
    private ModelDriver checkThatWorkResumesAfterADeathInEachService() {
        try (var platform = new EventAndReportClient(kafka.bootstrap(), _ -> {});
                var peer = StandInController.start()) {
            platform.catchUp();
            replicas.values().forEach(pair -> pair.getFirst().process().kill());
            long start = System.nanoTime();
            var model = new ModelDriver(platform, "chaos-after-the-deaths");
            Controller known = peer.details();
            model.create(null);
            model.deploy("db", 0, SampleApplicationSpecs.PLAIN);
            platform.send(version ->
                    new ExternalControllerAdded(known.uuid(), version, null, known.addresses(), known.caCert()));
            model.await(ModelStatus.Status.AVAILABLE);
            model.await("db", ApplicationStatus.Status.ACTIVE);
            model.enterPhase("1", Phase.QUIESCE, known);
            model.await(MigrationStatus.Outcome.SUCCEEDED);
            platform.await(
                    ExternalControllerStatus.class,
                    known.uuid(),
                    "a connection",
                    report -> report.status() == ExternalControllerStatus.Status.CONNECTED);
            Duration resumed = Duration.ofNanos(System.nanoTime() - start);
            System.out.println(
                    "Work resumed " + resumed.toSeconds() + " s after a replica of each service was killed.");
            assertThat(resumed).isLessThan(Duration.ofSeconds(30));
            return model;
        }
    }

    private void checkThatInjectedViolationsAreFound(
            ModelDriver locked, PasswordAndVolumeRecorder recorder, ChaosLoadGenerator load) throws Exception {
        // Stop the services, because they would repair some of the violations.
        stop();
        try (var violations = new InvariantViolationInjector(kafka.bootstrap(), cluster.client())) {
            violations.writeUnderTheLockOf(locked);
            violations.writeInThePausedModel(TenantLifecycle.LEFT_PAUSED.modelName(1));
            violations.tamperWithTheRetiredModel(TenantLifecycle.LEFT_RETIRED.modelName(1));
            violations.loseRestoreAndSuspension(
                    load.firstOf(TenantLifecycle.DESTROYED_AFTER_ITS_RETIREMENT),
                    load.firstOf(TenantLifecycle.SUSPENDED_AND_RESUMED));
            violations.writeOutsideTheModels();
            violations.deleteApplicationAndVolumeIn(ChaosLoadGenerator.SURVIVOR, recorder);
            violations.loseEventsAbout(locked);
            violations.leak(recorder.passwords.iterator().next(), logs.getFirst());

            // A killed relay's open transaction hides the later records of a topic, until Kafka aborts it.
            await().pollInSameThread()
                    .atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(
                                    new ChaosInvariantChecker(kafka.bootstrap(), cluster.client(), recorder, List.of())
                                            .findViolations(Duration.ZERO, AUDIT_LOG, logs))
                            .extracting(ChaosFinding::check, ChaosFinding::subject)
                            .containsAll(violations.expected()));
            System.out.println("The checker named all " + violations.expected().size() + " results of sabotage.");
        }
    }

    private void awaitReplicas() {
        await().atMost(Duration.ofMinutes(4)).until(() -> {
            replicas.forEach(
                    (name, both) -> both.replaceAll(replica -> replica.process().isAlive() ? replica : launch(name)));
            return replicas.values().stream().flatMap(List::stream).allMatch(ServiceReplica::hasCaughtUp);
        });
    }

    private ServiceReplica launch(StewardService service) {
        ServiceReplica replica = ServiceReplica.start(
                service,
                Map.of(
                        "STEWARD_KAFKA_BOOTSTRAP",
                        kafka.bootstrap(),
                        "STEWARD_DATABASE_URL",
                        postgres.url(),
                        "KUBECONFIG",
                        cluster.kubeconfig().toString(),
                        "SERVER_PORT",
                        "0"),
                List.of("-Xmx256m"),
                List.of());
        logs.add(replica.log());
        return replica;
    }
}
