package dev.steward.system.chart;

import static dev.steward.system.support.ShellCommands.kubectl;
import static dev.steward.system.support.ShellCommands.kubectlExpectingFailure;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.cli.StewardCli;
import dev.steward.client.KafkaConnection;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.demo.DemoScenario;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.ShellCommands;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the chart on a node whose pods really run. {@code .ci/chart} provides that node, the images and {@code NODE_IP}. */
@Tag("slow")
class ChartCheck {
    private static final Path CHART = SandboxCommand.home().resolve("deploy/helm/steward");
    private static final String POLICY_REFUSAL = "Steward may change only what carries its labels";

    @TempDir
    static Path dir;

    @AutoClose
    private static TlsKafkaAndPostgres servers;

    @AutoClose
    private static KubernetesClient kubernetes;

    @BeforeAll
    static void install() throws Exception {
        servers = new TlsKafkaAndPostgres(System.getenv("NODE_IP"), dir);
        kubernetes = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(new File(System.getenv("KUBECONFIG"))))
                .build();
        kubectl("create namespace steward");
        kubectl("label namespace steward pod-security.kubernetes.io/enforce=restricted");
        kubectl("-n steward create secret generic steward-tls --from-file " + servers.certificate());
        for (StewardService service : StewardService.values()) {
            ShellCommands.run(
                    "kubectl",
                    "-n",
                    "steward",
                    "create",
                    "secret",
                    "generic",
                    "steward-" + service,
                    "--from-literal=spring.datasource.username="
                            + service.toString().replace('-', '_'),
                    "--from-literal=spring.datasource.password=" + servers.password(service.toString()),
                    "--from-literal=spring.kafka.properties.sasl.jaas.config=" + servers.login(service.toString()));
        }
        for (int i = 0; i < 5; i++) {
            kubernetes.resource("""
                    apiVersion: v1
                    kind: PersistentVolume
                    metadata: {name: disk-%d}
                    spec:
                      capacity: {storage: 1Gi}
                      accessModes: [ReadWriteOnce]
                      persistentVolumeReclaimPolicy: Delete
                      hostPath: {path: %s/disk-%1$d, type: DirectoryOrCreate}
                    """.formatted(i, dir)).create();
        }
        String manual = Files.readString(SandboxCommand.home().resolve("docs/helm.md"));
        Path values = Files.writeString(
                dir.resolve("values.yaml"),
                manual.split("```yaml\n", 2)[1]
                        .split("```", 2)[0]
                        .replace("kafka.example.com:9093", servers.bootstrap())
                        .replace("jdbc:postgresql://db.example.com/steward", servers.database()));
        ShellCommands.run(
                "helm",
                "install",
                "steward",
                CHART,
                "-n",
                "steward",
                "-f",
                values,
                "--wait",
                "--timeout=6m",
                "--set=image.prefix=steward-,trust.models={trusted-*},defaults.javaOptions=-XX:TieredStopAtLevel=1");
    }

    @Test
    void theDemoPassesOnTwoReplicasThroughARollingRestart() {
        List<String> before = pods();
        assertThat(before).hasSize(8);
        try (var platform = new EventAndReportClient(connection("sender"), _ -> {})) {
            new DemoScenario(SandboxCommand.home(), platform, kubernetes, "demo", line -> {
                        System.out.println(line);
                        if (line.startsWith("3.")) {
                            kubectl("-n steward rollout restart deployment");
                        } else if (line.startsWith("5.")) {
                            kubectl("-n steward rollout status deployment --timeout=6m");
                        }
                    })
                    .play(InetAddress.ofLiteral(System.getenv("NODE_IP")));
        }
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(pods()).hasSize(8).doesNotContainAnyElementsOf(before));
        for (Pod pod : kubernetes.pods().inNamespace("steward").list().getItems()) {
            assertThat(pod.getStatus().getContainerStatuses().getFirst().getRestartCount())
                    .isZero();
            assertThat(kubernetes.pods().resource(pod).getLog())
                    .doesNotContain(servers.password(""), "AuthorizationException", "ValidatingAdmissionPolicy");
        }
    }

    @Test
    void theClientDeploysATrustedApplicationAndKeepsItsVolumeUnderThePolicy() throws IOException {
        var settings = new Properties();
        settings.putAll(servers.clientSettings("sender"));
        Path config = dir.resolve("client.properties");
        try (var out = Files.newBufferedWriter(config)) {
            settings.store(out, null);
        }
        Path file = Files.writeString(dir.resolve("trusted.yaml"), """
                - {kind: Model, name: trusted-one}
                - kind: Application
                  model: trusted-one
                  name: db
                  trust: true
                  containers: [{name: db, image: "local.test/busybox:1"}]
                  storage: [{name: data, size: 1Gi}]
                """);
        String mayDeleteNodes = "auth can-i delete nodes --as system:serviceaccount:trusted-one:db";

        assertThat(client("apply --wait-timeout 2m -f " + file + " --config " + config))
                .isZero();
        assertThat(kubectl(mayDeleteNodes)).contains("yes");
        assertThat(client("destroy trusted-one --yes --storage release --wait-timeout 2m --config " + config))
                .isZero();
        assertThat(kubectlExpectingFailure(mayDeleteNodes)).contains("no");
        assertThat(kubectl("get persistentvolumes")).containsPattern("Retain +Released +trusted-one/");
    }

    @Test
    void theAdmissionPolicyRefusesWritesToObjectsThatAreNotStewards() {
        String undertaker = " --dry-run=server --as system:serviceaccount:steward:steward-undertaker";
        String provisioner = undertaker.replace("undertaker", "provisioner");
        kubernetes.resource("""
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: theirs}
                spec: {storageClassName: theirs, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: %s}}
                """.formatted(dir)).create();
        kubernetes.resource("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: theirs}
                """).create();
        kubectl("create namespace colleague");
        kubectl("-n colleague create secret generic theirs");
        kubectl("create namespace ours");
        kubectl(
                "label namespace ours app.kubernetes.io/managed-by=steward steward/model-uuid=1 pod-security.kubernetes.io/enforce=baseline");
        kubectl("-n ours create secret generic theirs");

        assertThat(List.of(
                        "delete namespace kube-node-lease" + undertaker,
                        "delete namespace colleague" + undertaker,
                        "delete clusterrole view" + undertaker,
                        "delete validatingwebhookconfiguration theirs" + undertaker,
                        // kubectl reads the volume first, which the account may not. No group is exempt from the
                        // policy.
                        "patch persistentvolume theirs -p {\"spec\":{\"storageClassName\":\"x\",\"persistentVolumeReclaimPolicy\":\"Retain\"}}"
                                + undertaker + " --as-group system:masters",
                        "label namespace kube-system app.kubernetes.io/managed-by=steward steward/model-uuid=1"
                                + provisioner,
                        "-n colleague delete secret theirs" + provisioner,
                        "-n ours delete secret theirs" + provisioner,
                        "-n kube-system create serviceaccount intruder" + provisioner))
                .allSatisfy(
                        command -> assertThat(kubectlExpectingFailure(command)).contains(POLICY_REFUSAL));
        assertThat(kubectlExpectingFailure(
                        "label --overwrite namespace ours pod-security.kubernetes.io/enforce=privileged" + provisioner))
                .contains("Pod Security baseline");
        assertThat(kubectlExpectingFailure("delete namespace ours" + provisioner))
                .contains("cannot delete resource");
        assertThat(kubectlExpectingFailure(
                        "-n ours get secret theirs --as system:serviceaccount:steward:steward-undertaker"))
                .contains("cannot get resource");
        kubectl("delete namespace ours" + undertaker);
    }

    @Test
    void aServiceCanReadNoOthersTablesAndASenderCanForgeNoReport() throws Exception {
        String url = servers.database() + "?sslmode=verify-full&sslrootcert=" + servers.certificate();
        try (var connection = DriverManager.getConnection(url, "undertaker", servers.password("undertaker"));
                var statement = connection.createStatement()) {
            statement.execute("SELECT FROM undertaker.outbox");
            assertThatThrownBy(() -> statement.execute("SELECT FROM provisioner.outbox"))
                    .hasMessageContaining("permission denied");
        }
        assertThatThrownBy(() -> DriverManager.getConnection(
                        servers.database() + "?sslmode=disable", "undertaker", servers.password("undertaker")))
                .hasMessageContaining("no encryption");
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>copyOf(servers.clientSettings("sender")),
                new StringSerializer(),
                new StringSerializer())) {
            assertThatThrownBy(() -> producer.send(new ProducerRecord<>("steward.model-reports", "k", "v"))
                            .get())
                    .hasMessageContaining("Not authorized");
        }
    }

    @Test
    void aSelfRunAgentAnswersWithItsOwnAcls() throws Exception {
        try (var platform = new EventAndReportClient(connection("sender"), _ -> {});
                var target = StandInController.start()) {
            var model = new ModelDriver(platform, "with-agent");
            var tag = new AgentTag("machine-0");
            Files.writeString(
                    Files.createDirectories(dir.resolve("agents/machine-0")).resolve("agent.conf"),
                    """
                    # format 2.0
                    {tag: machine-0, controller: controller-%s, model: model-%s, upgradedToVersion: 3.6.0}
                    """.formatted(target.details().uuid(), model.uuid()));
            Path settings = Files.writeString(
                    dir.resolve("agent.properties"),
                    servers.clientSettings("agent").entrySet().stream()
                            .map(setting -> "spring.kafka.properties." + setting.getKey() + "=" + setting.getValue())
                            .collect(joining("\n")));
            try (var _ = ServiceReplica.startAgent(
                    Map.of("STEWARD_KAFKA_BOOTSTRAP", servers.bootstrap(), "SPRING_CONFIG_IMPORT", settings.toString()),
                    "--tag=" + tag,
                    "--data-dir=" + dir)) {
                model.create(null);
                model.enterPhase("1", Phase.QUIESCE, target.details(), tag);

                assertThat(model.await(MigrationStatus.Outcome.SUCCEEDED).locked())
                        .isTrue();
            }
        }
    }

    @Test
    void theValuesSwitchRightsAndServicesAndAMistakeIsRefused() {
        String template = "helm template steward " + CHART
                + " --set kafka.bootstrap=k:9092,database.url=jdbc:postgresql://d/steward";

        assertThat(ShellCommands.run((Object[]) template.split(" ")))
                .contains("kind: NetworkPolicy")
                .doesNotContain("bind]", "escalate", "ServiceMonitor");
        assertThat(ShellCommands.run((Object[]) (template
                                + ",serviceMonitor.enabled=true,services.undertaker.enabled=false,services.provisioner.replicas=0")
                        .split(" ")))
                .contains("kind: ServiceMonitor", "controller-updater,migration-minion,provisioner", "replicas: 0")
                .doesNotContain("undertaker");
        assertThat(ShellCommands.runExpectingFailure(
                        (Object[]) (template + ",services.provisioner.replica=1").split(" ")))
                .contains("replica");
        assertThat(ShellCommands.runExpectingFailure((Object[]) (template + "?password=x").split(" ")))
                .contains("database");
    }

    private static KafkaConnection connection(String user) {
        return new KafkaConnection(servers.clientSettings(user), "steward", Duration.ofSeconds(60));
    }

    private static List<String> pods() {
        return new ModelKubernetesObjectReader(kubernetes, new ModelName("steward")).uids(Pod.class);
    }

    private static int client(String line) {
        return StewardCli.commandLine().execute(line.split(" "));
    }
}
