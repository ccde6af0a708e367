package dev.steward.system.model;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.sandbox.StewardService.PROVISIONER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.events.Topic;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.GuardRailStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.ApiServerAuditLog;
import dev.steward.system.support.ChartRbac;
import dev.steward.system.support.RawKafkaTestClient;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.SqlStatements;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.json.JsonMapper;

/** Tests a provisioner that has the chart's rights and a source of Secrets, by the cluster and by what it tells the undertaker. */
@Tag("slow")
class GuardRailsIT {
    private static final String EVERYTHING = """
            {"labels": {"team": "blue"}, "annotations": {"example.com/owner": "Ada"},
             "quota": {"requests.cpu": "0.5", "pods": "5"},
             "limits": {"max": {"cpu": "0.25", "memory": "0.5Gi"}, "defaultRequest": {"cpu": "0.1"}},
             "secrets": [{"name": "db", "generate": ["password"]}, {"name": "registry", "copyFrom": "registry"}]}""";

    private static Sandbox sandbox;
    private static KubernetesClient kubernetes;
    private static ApiServerAuditLog auditLog;

    private final EventAndReportClient platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {});
    private final ModelDriver model = new ModelDriver(platform, SharedSandbox.freshName());
    private final ModelKubernetesObjectReader view = new ModelKubernetesObjectReader(kubernetes, model.name());

    @BeforeAll
    static void install() throws IOException {
        Sandbox.Options options = SharedSandbox.options("guard-rails")
                .withServices(Set.of(PROVISIONER))
                .withEnvironment(Map.of(
                        "KUBERNETES_IMPERSONATE_USERNAME", "steward-provisioner",
                        "STEWARD_PROVISIONER_SECRET_SOURCE", "vault"));
        auditLog = ApiServerAuditLog.enable(options, "{level: Metadata, verbs: [create, update, patch, delete]}");
        sandbox = Sandbox.start(options);
        kubernetes = sandbox.cluster().client();
        ChartRbac.grant(kubernetes, "steward-provisioner", ChartRbac.role("steward-provisioner", "provisioner"));
        create("apiVersion: v1\nkind: Namespace\nmetadata: {name: vault}");
        createSecret("vault", "registry");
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
    void guardRailsComeBeforeTheFirstPodAndARestartOrAResendWritesNothing() throws IOException, SQLException {
        model.deploy("app", 1, SampleApplicationSpecs.PLAIN);
        model.createWith(EVERYTHING);
        model.await("app", ACTIVE);
        List<String> writes = writes();

        assertThat(writes.subList(0, writes.indexOf("create statefulsets")))
                .startsWith(
                        "create secrets",
                        "create secrets",
                        "create networkpolicies",
                        "create limitranges",
                        "create resourcequotas");
        assertThat(view.one(Pod.class, "app-0")
                        .getSpec()
                        .getContainers()
                        .getFirst()
                        .getResources()
                        .getLimits())
                .containsEntry("cpu", new Quantity("250m"));

        sandbox.restart(PROVISIONER, false);
        long resent = platform.send(version -> new ModelCreated(
                model.uuid(), version, model.name(), false, null, null, null, Json.read(EVERYTHING, GuardRails.class)));

        assertThat(awaitStatus(status -> status.createdVersion() == resent))
                .isEqualTo(new GuardRailStatus(resent, null, "", List.of()));
        assertThat(writes()).isEqualTo(writes);

        String password = data("db").get("password");
        assertThat(SqlStatements.run(sandbox.databaseUrl(), "SELECT wanted || progress FROM provisioner.model"))
                .isNotEmpty()
                .noneMatch(row -> row.contains(password) || row.contains(decode(password)));
    }

    @RunsConcurrently
    void whatOthersChangeIsRepairedAndWhatIsDroppedGoesButSecretsStay() {
        model.createWith(EVERYTHING);
        awaitStatus(status -> status.reason() == null);

        patch(view.namespace().orElseThrow(), "{metadata: {labels: {team: red, theirs: kept}}}");
        patch(view.one(ResourceQuota.class, "steward-quota"), "{spec: {hard: {services: '0'}}}");
        patch(view.one(NetworkPolicy.class, "steward-isolation"), "{spec: {podSelector: {matchLabels: {a: b}}}}");
        patch(view.one(Secret.class, "registry"), "{stringData: {key: edited, extra: added}}");
        kubernetes.resource(view.one(LimitRange.class, "steward-limits")).delete();

        assertThat(awaitStatus(status -> status.warnings().size() == 5).warnings())
                .allMatch(warning -> Reason.REPAIRED.matches(warning.reason()));
        assertThat(view.namespace().orElseThrow().getMetadata().getLabels()).containsEntry("team", "blue");
        assertThat(view.one(ResourceQuota.class, "steward-quota").getSpec().getHard())
                .containsOnlyKeys("requests.cpu", "pods");
        assertThat(view.one(NetworkPolicy.class, "steward-isolation")
                        .getSpec()
                        .getPodSelector()
                        .getMatchLabels())
                .isEmpty();
        assertThat(data("registry")).isEqualTo(Map.of("key", "b25l"));
        assertThat(view.names(LimitRange.class)).containsExactly("steward-limits");

        model.createWith("{\"network\": \"open\"}");
        awaitStatus(status -> status.warnings().isEmpty());

        assertThat(List.of(ResourceQuota.class, LimitRange.class, NetworkPolicy.class))
                .allSatisfy(kind -> assertThat(view.names(kind)).isEmpty());
        assertThat(view.names(Secret.class)).containsExactly("db", "registry");
        assertThat(view.namespace().orElseThrow().getMetadata().getLabels())
                .containsKey("theirs")
                .doesNotContainKey("team");
    }

    @RunsConcurrently
    void aCopyIsAwaitedThenFollowsItsSourceAndOutlastsIt() {
        model.createWith("{\"secrets\": [{\"name\": \"tls\", \"copyFrom\": \"late\"}]}");
        model.deploy("app", 1, SampleApplicationSpecs.PLAIN);

        assertThat(model.awaitReason("app", Reason.GUARD_RAILS_PENDING).message())
                .contains("Secret tls", "late");
        assertThat(view.names(Pod.class)).isEmpty();

        HasMetadata source = createSecret("vault", "late");
        model.await("app", ACTIVE);
        patch(source, "{data: {key: null, next: dHdv}}");
        await().until(() -> data("tls").equals(Map.of("next", "dHdv")));
        kubernetes.resource(source).delete();

        GuardRailStatus orphaned = awaitStatus(status -> !status.warnings().isEmpty());
        assertThat(orphaned.reason()).isNull();
        assertThat(orphaned.warnings()).extracting(Warning::reason).containsExactly("SecretMissing");
    }

    @RunsConcurrently
    void aGeneratedValueStaysUntilItIsLostWithItsNamespaceAndThenHasAWarning() {
        model.createWith("{\"secrets\": [{\"name\": \"db\", \"generate\": [\"password\"]}]}");
        awaitStatus(status -> status.reason() == null);
        patch(view.one(Secret.class, "db"), "{stringData: {password: rotated}}");
        model.createWith("{\"secrets\": [{\"name\": \"db\", \"generate\": [\"password\", \"token\"]}]}");
        awaitStatus(status -> status.createdVersion() == 2);

        assertThat(decode(data("db").get("password"))).isEqualTo("rotated");
        assertThat(decode(data("db").get("token"))).matches("[A-Za-z0-9]{32}");

        kubernetes.resource(view.namespace().orElseThrow()).delete();

        awaitStatus(status -> status.reason() == null
                && status.warnings().stream().anyMatch(warning -> Reason.SECRET_REPLACED.matches(warning.reason())));
        await().ignoreExceptions()
                .until(() -> decode(data("db").get("password")).matches("[A-Za-z0-9]{32}"));
    }

    @RunsConcurrently
    void aRefusedOrTakenGuardRailIsNamedAndKeepsNoOtherOutOfForce() {
        model.createWith(
                "{\"limits\": {\"min\": {\"cpu\": \"2\"}, \"max\": {\"cpu\": \"1\"}}, \"quota\": {\"pods\": \"1\"}}");

        assertThat(awaitStatus(status -> Reason.CLUSTER_REFUSED.matches(status.reason()))
                        .message())
                .contains("LimitRange steward-limits", "is greater than max value");
        assertThat(view.names(ResourceQuota.class)).containsExactly("steward-quota");

        HasMetadata theirs = createSecret(model.name().value(), "db");
        model.createWith("{\"secrets\": [{\"name\": \"db\", \"generate\": [\"password\"]}]}");

        assertThat(awaitStatus(status -> Reason.NAME_TAKEN.matches(status.reason()))
                        .message())
                .contains("Secret db");
        assertThat(view.one(Secret.class, "db")).isEqualTo(theirs);
    }

    @RunsConcurrently
    void aPolicyFollowsEachExposedServiceWhoeverMadeIt() {
        model.create(null);
        model.deploy("site", null, """
                {"objects": [{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "site"}, "spec":
                  {"type": "NodePort", "selector": {"app": "site"}, "ports": [{"port": 80, "targetPort": "http"}]}}]}""");
        awaitExposure("site", "TCP http");

        HasMetadata dns = create("""
                apiVersion: v1
                kind: Service
                metadata: {name: dns, namespace: %s}
                spec: {type: NodePort, selector: {app: dns}, ports: [{port: 53, protocol: UDP}]}
                """.formatted(model.name()));
        awaitExposure("dns", "UDP 53");
        patch(dns, "{spec: {ports: [{port: 53, protocol: UDP, targetPort: 5353}]}}");
        awaitExposure("dns", "UDP 5353");
        patch(dns, "{spec: {type: ClusterIP}}");
        model.remove("site", ApplicationStorage.KEEP);

        await().until(() -> view.names(NetworkPolicy.class).equals(List.of("steward-isolation")));
        assertThat(statuses()).containsOnly(new GuardRailStatus(1, null, "", List.of()));
    }

    private void awaitExposure(String service, String port) {
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(view.one(NetworkPolicy.class, "steward-expose-" + service)
                                .getSpec()
                                .getIngress()
                                .getFirst()
                                .getPorts())
                        .map(open -> open.getProtocol() + " " + open.getPort().getValue())
                        .containsExactly(port));
    }

    private GuardRailStatus awaitStatus(Predicate<GuardRailStatus> test) {
        return await().pollInterval(Duration.ofMillis(500))
                .until(this::statuses, all -> !all.isEmpty() && test.test(all.getLast()))
                .getLast();
    }

    private List<GuardRailStatus> statuses() {
        return new RawKafkaTestClient(sandbox.kafkaBootstrap())
                .read(Topic.Kind.INTERNAL).stream()
                        .map(ReceivedKafkaRecord::message)
                        .filter(message -> message.key().equals(model.uuid().value()))
                        .map(message -> ((ModelWorkloads) message).guardRails())
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** Returns the provisioner's writes in the model's namespace. */
    private List<String> writes() throws IOException {
        auditLog.assumePresent();
        return auditLog.stewardsCalls().stream()
                .filter(call -> call.at("/objectRef/namespace")
                        .asString("")
                        .equals(model.name().value()))
                .map(call -> call.get("verb").asString() + " "
                        + call.at("/objectRef/resource").asString())
                .toList();
    }

    private Map<String, String> data(String secret) {
        return view.one(Secret.class, secret).getData();
    }

    private static String decode(String value) {
        return new String(Base64.getDecoder().decode(value), UTF_8);
    }

    private static HasMetadata createSecret(String namespace, String name) {
        return create("apiVersion: v1\nkind: Secret\nmetadata: {name: %s, namespace: %s}\ndata: {key: b25l}"
                .formatted(name, namespace));
    }

    private static HasMetadata create(String yaml) {
        return kubernetes.resource(yaml).create();
    }

    private static void patch(HasMetadata object, String yaml) {
        String json = JsonMapper.shared().writeValueAsString(new Yaml().load(yaml));
        kubernetes.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), json);
    }
}
