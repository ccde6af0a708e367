package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.sandbox.StewardService.PROVISIONER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.Report;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.ChartRbac;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.SqlStatements;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.ControllerRevision;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/**
 * Tests a provisioner that has its own settings and only the documented rights, in a cluster that no other test
 * uses.
 */
@Tag("slow")
class ProvisionerInstallationIT {
    private static final int APPLICATIONS = 200;
    private static final Pattern WRITES = Pattern.compile(
            "(?m)^apiserver_request_total\\{.*resource=\"(namespaces|statefulsets|services|secrets|serviceaccounts|roles"
                    + "|rolebindings|clusterrolebindings|pods|persistentvolumeclaims|events|networkpolicies)\""
                    + ".*verb=\"(POST|PUT|PATCH|APPLY|DELETE)\".*} (\\d+)$");

    private static Sandbox sandbox;
    private static KubernetesClient kubernetes;

    private final List<Report> reports = new ArrayList<>();
    private final EventAndReportClient platform =
            new EventAndReportClient(sandbox.kafkaBootstrap(), entry -> reports.add(entry.report()));

    @BeforeAll
    static void install() throws IOException {
        sandbox = Sandbox.start(SharedSandbox.options("installation")
                .withServices(Set.of(PROVISIONER))
                .withEnvironment(Map.of(
                        "KUBERNETES_IMPERSONATE_USERNAME", "steward-provisioner",
                        "STEWARD_PROVISIONER_TRUSTED_MODELS", "other,admin-*",
                        "STEWARD_PROVISIONER_PRIVILEGED_MODELS", "admin-*")));
        kubernetes = sandbox.cluster().client();
        ChartRbac.grant(
                kubernetes, "steward-provisioner", ChartRbac.role("steward-provisioner", "provisioner", "trust"));
    }

    @AfterAll
    static void uninstall() {
        sandbox.close();
    }

    @AfterEach
    void disconnect() {
        platform.close();
    }

    @Test
    void trustComesBeforeThePodsThatNeedItAndGoesWhenItIsWithdrawn() {
        ModelDriver model = newModel("admin-trust");
        var view = new ModelKubernetesObjectReader(kubernetes, model.name());
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        assertThat(model.await("db", ACTIVE).trusted()).isFalse();

        String trusted =
                SampleApplicationSpecs.with("\"trust\": true, \"podTemplate\": {\"spec\": {\"hostPID\": true}}");
        model.deploy("db", null, trusted);
        assertThat(model.await("db", ACTIVE).trusted()).isTrue();
        assertThat(ThirdPartyClusterActions.isAllowed(kubernetes, model, "db", "get secrets"))
                .isTrue();
        assertThat(view.one(Pod.class, "db-0").getSpec().getHostPID()).isTrue();
        // With one etcd, resource versions order the writes to all kinds.
        assertThat(revision(bindings(model).getFirst()))
                .isLessThan(view.all(ControllerRevision.class).stream()
                        .mapToLong(ProvisionerInstallationIT::revision)
                        .max()
                        .orElseThrow());

        model.deploy("db", null, SampleApplicationSpecs.PLAIN);
        assertThat(model.await("db", ACTIVE).trusted()).isFalse();
        assertThat(ThirdPartyClusterActions.isAllowed(kubernetes, model, "db", "get secrets"))
                .isFalse();

        model.deploy("db", null, trusted);
        model.await("db", ACTIVE);
        model.remove("db", ApplicationStorage.KEEP);
        model.await("db", REMOVED);
        assertThat(bindings(model)).isEmpty();
    }

    @Test
    void theListedRightsServeALegacyUpgradeGrowthAndErasureAndNoMore() {
        ModelDriver model = newModel("shop");
        var view = new ModelKubernetesObjectReader(kubernetes, model.name());
        await().until(() -> view.namespace().isPresent());
        ThirdPartyClusterActions.legacyApplication(
                kubernetes, model, "db", model.uuid().value());

        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ACTIVE);
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE.replace("1Gi", "2Gi"));
        model.await("db", ACTIVE);
        model.remove("db", ApplicationStorage.DESTROY);
        model.await("db", REMOVED);

        assertThat(view.names(PersistentVolumeClaim.class)).containsExactly("state-db-0", "state-db-operator-0");
        assertThat(view.names(Pod.class)).isEmpty();
    }

    @Test
    void aRestartAmongSettledApplicationsWritesAndReportsNothing() {
        ModelDriver model = newModel("admin-restart");
        var view = new ModelKubernetesObjectReader(kubernetes, model.name());
        model.deploy("db", 1, """
                {"containers": [{"name": "main", "image": "example:1", "ports": [80], "mounts": {"data": "/data"},
                                 "resources": {"requests": {"cpu": 0.5}},
                                 "readinessProbe": {"tcpSocket": {"port": 80}, "periodSeconds": 0}}],
                 "storage": [{"name": "data", "size": "0.5Gi"}], "trust": true,
                 "podTemplate": {"spec": {"containers": [{"name": "main",
                   "env": [{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}]}]}}}
                """);
        List<String> plain = IntStream.range(1, APPLICATIONS)
                .mapToObj(number -> "app" + number)
                .toList();
        plain.forEach(name -> model.deploy(name, 1, SampleApplicationSpecs.PLAIN));
        plain.forEach(name -> model.await(name, ACTIVE));
        String password = model.await("db", ACTIVE).passwordHash();
        List<String> claims = view.uids(PersistentVolumeClaim.class);
        model.scale("db", 0);
        model.await("db", ACTIVE);
        kubernetes
                .resource(view.one(Service.class, "db"))
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\": {\"type\": \"LoadBalancer\"}}");
        long writes = awaitStableWriteCount();
        platform.catchUp();
        reports.clear();

        sandbox.restart(PROVISIONER, false);
        await().atMost(Duration.ofSeconds(60)).ignoreExceptions().until(() -> roundsFromTheCache() >= APPLICATIONS);

        assertThat(awaitStableWriteCount()).isEqualTo(writes);
        platform.catchUp();
        assertThat(reports).isEmpty();

        kubernetes.resource(view.one(Service.class, "app1")).delete();
        await().until(() -> view.names(Service.class).contains("app1"));
        assertThat(awaitStableWriteCount()).as("the deletion and the repair").isGreaterThanOrEqualTo(writes + 2);
        model.scale("db", 1);
        assertThat(model.await("db", ACTIVE).passwordHash()).isEqualTo(password);
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);
        assertThat(view.one(Service.class, "db").getSpec().getType()).isEqualTo("LoadBalancer");
    }

    private ModelDriver newModel(String name) {
        var model = new ModelDriver(platform, name);
        model.create(null);
        return model;
    }

    private static List<ClusterRoleBinding> bindings(ModelDriver model) {
        return kubernetes
                .rbac()
                .clusterRoleBindings()
                .withLabels(StewardLabels.of(model.uuid()))
                .list()
                .getItems();
    }

    private static long revision(HasMetadata object) {
        return Long.parseLong(object.getMetadata().getResourceVersion());
    }

    /**
     * Waits until the writes have stopped, and returns their number. It counts every client's writes, even failed
     * ones, so the control plane must have finished too.
     */
    private static long awaitStableWriteCount() {
        var last = new AtomicLong(-1);
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> {
                    long now = WRITES.matcher(kubernetes.raw("/metrics"))
                            .results()
                            .mapToLong(line -> Long.parseLong(line.group(3)))
                            .sum();
                    return last.getAndSet(now) == now && isIdle();
                });
        return last.get();
    }

    private static boolean isIdle() throws SQLException {
        return SqlStatements.run(
                        sandbox.databaseUrl(),
                        "SELECT 1 FROM provisioner.work UNION ALL SELECT 1 FROM provisioner.outbox")
                .isEmpty();
    }

    private static int roundsFromTheCache() throws IOException {
        URI metric =
                sandbox.address(PROVISIONER).resolve("/actuator/metrics/steward.provisioner.rounds?tag=source:cache");
        try (InputStream body = metric.toURL().openStream()) {
            return JsonMapper.shared()
                    .readTree(body)
                    .at("/measurements/0/value")
                    .asInt();
        }
    }
}
