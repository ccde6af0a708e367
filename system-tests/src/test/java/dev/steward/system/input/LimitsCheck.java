package dev.steward.system.input;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.EventLimits;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.DedicatedSandbox;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SampleManifests;
import dev.steward.system.support.ServiceReplica;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Checks that services with heaps of 256 MB handle inputs at the limits, and still serve a small model meanwhile.
 * Inputs that would take Kubernetes minutes run at a smaller size. With {@code steward.limits.full}, each input runs
 * at a tenth of its full size and then at full size, so that the printed costs show how they grow.
 */
@Tag("slow")
class LimitsCheck {
    private static final boolean FULL = Boolean.getBoolean("steward.limits.full");
    private static final Duration MAX_LATENCY = Duration.ofSeconds(5);
    private static final int VARIABLES = EventLimits.VALUES - 1000;
    private static final int LARGE_TEXT = 500_000;

    @AutoClose
    private static DedicatedSandbox steward;

    @AutoClose
    private static ReconcileLatencyProbe probe;

    @AutoClose
    private static ReconcileLatencyProbe probeWithAPod;

    @AutoClose
    private final EventAndReportClient platform = new EventAndReportClient(steward.kafka.bootstrap(), _ -> {});

    private record Usage(Duration cpu, double allocatedBytes, Instant at) {
        static Usage now() {
            return new Usage(
                    steward.replicas.stream()
                            .map(replica -> ProcessHandle.of(replica.process().pid())
                                    .flatMap(process -> process.info().totalCpuDuration())
                                    .orElseThrow())
                            .reduce(Duration.ZERO, Duration::plus),
                    steward.replicas.stream()
                            .mapToDouble(replica -> metric(replica, "jvm.gc.memory.allocated"))
                            .sum(),
                    Instant.now());
        }
    }

    @BeforeAll
    static void start() {
        steward = new DedicatedSandbox("limits");
        steward.start();
        probe = ReconcileLatencyProbe.withoutPods(steward.kafka.bootstrap());
        probeWithAPod = ReconcileLatencyProbe.withAPod(steward.kafka.bootstrap());
    }

    @Test
    void manyVariablesDelayNoOtherModel() {
        assertServesOthersDuring(
                "variables",
                VARIABLES,
                VARIABLES,
                count -> deployInTurnAndRemove(1, withVariables(count, "1"), withVariables(count, "2")));
    }

    @Test
    void manyPortsDelayNoOtherModel() {
        assertServesOthersDuring(
                "ports",
                500,
                5000,
                count -> deployInTurnAndRemove(
                        1,
                        SampleApplicationSpecs.container("\"image\": \"example:1\", \"ports\": ["
                                + items(count, i -> String.valueOf(i + 1)) + "]")));
    }

    @Test
    void manyMountsDelayNoOtherModel() {
        assertServesOthersDuring(
                "mounts",
                EventLimits.CONTAINERS * EventLimits.STORAGE,
                EventLimits.CONTAINERS * EventLimits.STORAGE,
                mounts -> deployInTurnAndRemove(1, withStorage(mounts / EventLimits.STORAGE, EventLimits.STORAGE)));
    }

    @Test
    void manyObjectsDelayNoOtherModel() {
        IntFunction<String> settings = i -> SampleManifests.configMap("c" + i, "x".repeat(900));
        assertServesOthersDuring(
                "objects",
                EventLimits.OBJECTS,
                EventLimits.OBJECTS,
                count -> deployInTurnAndRemove(
                        null,
                        SampleManifests.objects(
                                IntStream.range(0, count).mapToObj(settings).toArray(String[]::new))));
    }

    @Test
    void manyUnitsWithClaimsDelayNoOtherModel() {
        assertServesOthersDuring(
                "units with 4 claims", 25, EventLimits.SCALE, units -> deployInTurnAndRemove(units, withStorage(1, 4)));
    }

    @Test
    void manyLargePodsDelayNoOtherModel() {
        assertServesOthersDuring("pods of 500 KB", 40, 400, pods -> {
            ModelDriver model = newModel();
            model.deploy("app", pods, withLargeText());
            awaitStatus(model, "app", Status.ACTIVE);
            listInANewReplica();
            model.remove("app", ApplicationStorage.DESTROY);
            awaitStatus(model, "app", Status.REMOVED);
        });
    }

    @Test
    void manyApplicationsWithManyVariablesDelayNoOtherModel() {
        assertServesOthersDuring(
                "applications with 19,000 variables",
                8,
                40,
                count -> deployTogether(count, withVariables(VARIABLES, "1")));
    }

    @Test
    void manyLargeApplicationsDelayNoOtherModel() {
        assertServesOthersDuring("applications of 500 KB", 16, 100, count -> deployTogether(count, withLargeText()));
    }

    @Test
    void manyLargeForeignObjectsDelayNoModel() {
        assertServesOthersDuring("foreign Services of 250 KB", 50, 1000, count -> {
            String prefix = "s" + UUID.randomUUID();
            for (int i = 0; i < count; i++) {
                var service = new ServiceBuilder()
                        .withNewMetadata()
                        .withNamespace("default")
                        .withName(prefix + i)
                        .addToAnnotations("note", randomText(LARGE_TEXT / 2))
                        .endMetadata()
                        .withNewSpec()
                        .withType("ExternalName")
                        .withExternalName("example.test")
                        .endSpec()
                        .build();
                steward.cluster.client().resource(service).create();
            }
        });
    }

    @Test
    void manyResourcesDelayNoOtherModel() {
        assertServesOthersDuring("resources", EventLimits.RESOURCES, EventLimits.RESOURCES, count -> {
            ModelDriver model = newModel();
            List<Resource> resources = IntStream.range(0, count)
                    .mapToObj(i -> new Resource("offer", "r".repeat(60) + i))
                    .toList();
            model.send(version -> new ModelResourcesChanged(model.uuid(), version, resources));
            model.forceDestroy(0, ModelStorage.DESTROY);
            assertThat(model.await(ModelStatus.Status.REMOVED).leftovers()).isNotEmpty();
        });
    }

    @Test
    void manyAgentsDelayNoOtherModel() {
        try (var target = StandInController.start()) {
            assertServesOthersDuring("agents", EventLimits.AGENTS, EventLimits.AGENTS, count -> {
                ModelDriver model = newModel();
                AgentTag[] agents = IntStream.range(0, count)
                        .mapToObj(i -> new AgentTag("machine-" + i))
                        .toArray(AgentTag[]::new);
                model.enterPhase("1", Phase.QUIESCE, target.details(), agents);
                MigrationStatus report = model.awaitMigration("the lock", MigrationStatus::locked);
                assertThat(report.waitingFor()).hasSize(Math.min(count, 1000));
            });
        }
    }

    private static void assertServesOthersDuring(String what, int usualSize, int fullSize, IntConsumer load) {
        for (int size : FULL ? List.of(fullSize / 10, fullSize) : List.of(usualSize)) {
            Usage before = Usage.now();
            // A rollout also waits for Kubernetes, which these loads keep busy, so its time is only printed.
            var slowestRollout = new AtomicReference<Duration>();
            Duration slowest = probe.slowestChangeDuring(
                    () -> slowestRollout.set(probeWithAPod.slowestChangeDuring(() -> load.accept(size))));
            assertThat(steward.replicas).allMatch(replica -> replica.process().isAlive());
            Usage after = Usage.now();
            System.out.printf(
                    "LIMITS %d %s: %d s, %d ms of CPU, %.0f MB allocated, %.0f MB live; a small change took %d ms, a small rollout %d ms%n",
                    size,
                    what,
                    Duration.between(before.at(), after.at()).toSeconds(),
                    after.cpu().minus(before.cpu()).toMillis(),
                    (after.allocatedBytes() - before.allocatedBytes()) / 1e6,
                    metric(steward.replicas.getFirst(), "jvm.gc.live.data.size") / 1e6,
                    slowest.toMillis(),
                    slowestRollout.get().toMillis());
            assertThat(slowest)
                    .as("the small tenant's wait beside %d %s", size, what)
                    .isLessThan(MAX_LATENCY);
        }
    }

    /** Deploys these specifications to one application in turn, and then removes it with its storage. */
    private void deployInTurnAndRemove(Integer scale, String... specifications) {
        ModelDriver model = newModel();
        for (String specification : specifications) {
            model.deploy("app", scale, specification);
            awaitStatus(model, "app", Status.ACTIVE);
        }
        model.remove("app", ApplicationStorage.DESTROY);
        awaitStatus(model, "app", Status.REMOVED);
    }

    /**
     * Deploys and removes many applications at once. The removals are short events, so one poll touches all the
     * large rows.
     */
    private void deployTogether(int count, String specification) {
        List<ModelDriver> models =
                IntStream.range(0, count).mapToObj(_ -> newModel()).toList();
        models.forEach(model -> model.deploy("app", 0, specification));
        models.forEach(model -> awaitStatus(model, "app", Status.ACTIVE));
        models.forEach(model -> model.remove("app", ApplicationStorage.DESTROY));
        models.forEach(model -> awaitStatus(model, "app", Status.REMOVED));
    }

    private static void listInANewReplica() {
        try (ServiceReplica second = steward.launch(StewardService.PROVISIONER)) {
            second.awaitReady();
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Pattern.compile("cluster-watches[^}]*running", Pattern.CASE_INSENSITIVE)
                            .matcher(ServiceReplica.actuator(second.address(), "workers"))
                            .find());
        }
    }

    private ModelDriver newModel() {
        var model = new ModelDriver(platform, "large-" + UUID.randomUUID());
        model.create(null);
        return model;
    }

    /** Waits longer than {@link ModelDriver} does, because Kubernetes needs minutes at the full size. */
    private static void awaitStatus(ModelDriver model, String application, Status status) {
        await().atMost(Duration.ofMinutes(FULL ? 15 : 3))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .failFast(() -> steward.replicas.stream()
                        .anyMatch(replica -> !replica.process().isAlive()))
                .ignoreException(SandboxException.class)
                .until(() -> model.await(application, status) != null);
    }

    private static double metric(ServiceReplica replica, String name) {
        return Double.parseDouble(ServiceReplica.actuator(replica.address(), "metrics/" + name)
                .replaceAll(".*\"value\":([0-9.E]+).*", "$1"));
    }

    private static String withVariables(int count, String value) {
        return SampleApplicationSpecs.container("\"image\": \"example:1\", \"env\": {"
                + items(count, i -> "\"V%d\": \"%s\"".formatted(i, value)) + "}");
    }

    private static String withLargeText() {
        return SampleApplicationSpecs.container(
                "\"image\": \"example:1\", \"env\": {\"TEXT\": \"" + randomText(LARGE_TEXT) + "\"}");
    }

    private static String withStorage(int containers, int storage) {
        String mounts = items(storage, "\"s%d\": \"/m%<d\""::formatted);
        return "{\"containers\": [%s], \"storage\": [%s]}"
                .formatted(
                        items(
                                containers,
                                i -> "{\"name\": \"c%d\", \"image\": \"example:1\", \"mounts\": {%s}}"
                                        .formatted(i, mounts)),
                        items(storage, "{\"name\": \"s%d\", \"size\": \"1Gi\"}"::formatted));
    }

    /** Returns text that does not compress. */
    private static String randomText(int length) {
        var bytes = new byte[length / 4 * 3];
        new Random(length).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static String items(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(","));
    }
}
