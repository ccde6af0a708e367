package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.sandbox.StewardService.PROVISIONER;
import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.events.EventLimits;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.ApiServerAuditLog;
import dev.steward.system.support.ChartRbac;
import dev.steward.system.support.CliRun;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/**
 * Counts the calls of a provisioner in the API server's audit log. The provisioner has only the chart's rights and
 * two more allowed kinds. Other people's applications are not part of Steward, so their test needs
 * {@code STEWARD_REAL_APPLICATIONS} to name a folder of them.
 */
@Tag("slow")
class ProvisionerCallsIT {
    private static final String WIDGETS = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: widgets.example.com}
            spec:
              group: example.com
              scope: Namespaced
              names: {kind: Widget, plural: widgets}
              versions:
                - {name: v1, served: true, storage: true, subresources: {status: {}},
                   schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
            """;

    private static Sandbox sandbox;
    private static KubernetesClient kubernetes;
    private static ApiServerAuditLog auditLog;

    @AutoClose
    private final EventAndReportClient platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {});

    @BeforeAll
    static void install() throws IOException {
        Sandbox.Options options = SharedSandbox.options("calls")
                .withServices(Set.of(PROVISIONER))
                .withEnvironment(Map.of(
                        "KUBERNETES_IMPERSONATE_USERNAME",
                        "steward-provisioner",
                        "STEWARD_PROVISIONER_TRUSTED_MODELS",
                        "admin",
                        "STEWARD_PROVISIONER_ALLOWED_KINDS",
                        "Deployment,StatefulSet,Job,CronJob,Service,Ingress,ConfigMap,Secret,ServiceAccount,PersistentVolumeClaim,"
                                + "PodDisruptionBudget,HorizontalPodAutoscaler,NetworkPolicy,Widget,ClusterRole"));
        auditLog = ApiServerAuditLog.enable(options, "{level: Metadata}");
        sandbox = Sandbox.start(options);
        kubernetes = sandbox.cluster().client();
        ChartRbac.grant(
                kubernetes,
                "steward-provisioner",
                ChartRbac.role("steward-provisioner", "provisioner", "trust")
                        + "- {apiGroups: [example.com], resources: [widgets], verbs: [get, list, watch, create, patch, delete]}\n");
    }

    @AfterAll
    static void uninstall() {
        sandbox.close();
    }

    @Test
    void anApplicationOfTheShortFormCostsAtMostTenCallsUntilItIsActive() throws IOException {
        ModelDriver model = newModel("counted");
        model.deploy("first", 0, SampleApplicationSpecs.PLAIN);
        model.await("first", ACTIVE);
        int before = calls(model).size();

        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ACTIVE);

        assertThat(calls(model).stream().skip(before))
                .contains("create statefulsets")
                .hasSizeLessThanOrEqualTo(10);
    }

    @Test
    void otherPeoplesApplicationsRunAsWrittenAndApplyingThemAgainCostsNoCall() throws IOException {
        String folder = System.getenv("STEWARD_REAL_APPLICATIONS");
        assumeTrue(folder != null);
        List<Path> applications;
        try (Stream<Path> entries = Files.list(Path.of(folder))) {
            applications = entries.filter(
                            path -> Files.isDirectory(path) || path.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
        assertThat(applications).isNotEmpty();
        for (Path files : applications) {
            ModelDriver model = newModel(files.getFileName().toString().replace(".yaml", ""));
            await().until(() -> new ModelKubernetesObjectReader(kubernetes, model.name())
                    .namespace()
                    .isPresent());
            CliRun.against(sandbox, "apply --wait --app app --model", model.name(), "-f", files)
                    .expectExit(0);

            List<KubernetesObject> stated = read(files);
            stated.forEach(object -> assertAsWritten(object, model));

            // The client would send nothing, so the same objects are sent under a higher version.
            List<String> before = calls(model);
            long version = EventLimits.VERSION / 2;
            platform.send(_ -> new ApplicationDesired(
                    model.uuid(),
                    new ApplicationName("app"),
                    version,
                    null,
                    Json.read(Json.write(Map.of("objects", stated)), Specification.class)));
            platform.await(
                    ApplicationStatus.class,
                    model.uuid() + "/app",
                    "the repeat",
                    report -> report.status() == ACTIVE && report.observed().containsValue(version));
            assertThat(calls(model)).isEqualTo(before);
        }
    }

    @Test
    void anAllowedKindWithNoClassIsAwaitedUntilItIsServedAndThenUntilItIsReady() {
        ModelDriver model = newModel("custom");
        model.deploy("wide", null, objects(object("rbac.authorization.k8s.io/v1", "ClusterRole", "wide", "rules: []")));
        assertThat(model.await("wide", BLOCKED).message()).isEqualTo("ClusterRole wide: its kind is cluster-scoped");

        model.deploy("app", null, objects(object("example.com/v1", "Widget", "w", "spec: {size: 1}")));
        model.awaitReason("app", Reason.KIND_NOT_SERVED);
        kubernetes.resource(WIDGETS).create();
        model.await("app", ACTIVE);

        var widget = kubernetes
                .genericKubernetesResources("example.com/v1", "Widget")
                .inNamespace("custom")
                .withName("w");
        widget.editStatus(it -> {
            it.setAdditionalProperty(
                    "status",
                    Map.of("conditions", List.of(Map.of("type", "Ready", "status", "False", "message", "cold"))));
            return it;
        });
        model.awaitApplication(
                "app", "its condition", report -> report.message().equals("Widget w: cold"));

        model.deploy("app", null, objects(configMap("rest", "1")));
        model.await("app", ACTIVE);
        assertThat(widget.get()).isNull();
    }

    @Test
    void aTrustedModelMayAddARoleWithItsBindingInOneChange() {
        String account = object("v1", "ServiceAccount", "app", "");
        String role = object(
                "rbac.authorization.k8s.io/v1",
                "Role",
                "app",
                "rules: [{apiGroups: [''], resources: [endpoints], verbs: [get]}]");
        String binding = object(
                "rbac.authorization.k8s.io/v1",
                "RoleBinding",
                "app",
                "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}\nsubjects: [{kind: ServiceAccount, name: app}]");
        ModelDriver trusted = newModel("admin");
        ModelDriver other = newModel("ordinary");
        trusted.deploy("app", null, objects(account));
        trusted.await("app", ACTIVE);

        trusted.deploy("app", null, objects(account, role, binding));
        other.deploy("app", null, objects(account, role, binding));

        trusted.await("app", ACTIVE);
        await().until(() -> ThirdPartyClusterActions.isAllowed(kubernetes, trusted, "app", "get endpoints"));
        assertThat(other.await("app", BLOCKED).reason()).isEqualTo(Reason.TRUST_NOT_ALLOWED.code());
    }

    private ModelDriver newModel(String name) {
        var model = new ModelDriver(platform, name);
        model.create(null);
        return model;
    }

    /** Returns the provisioner's calls in the model's namespace. */
    private static List<String> calls(ModelDriver model) throws IOException {
        auditLog.assumePresent();
        return auditLog.stewardsCalls().stream()
                .filter(call -> call.at("/objectRef/namespace")
                        .asString("")
                        .equals(model.name().value()))
                .map(call -> call.get("verb").asString() + " "
                        + call.at("/objectRef/resource").asString())
                .toList();
    }

    /** Reads the files with another parser than the client's. */
    private static List<KubernetesObject> read(Path files) throws IOException {
        var objects = new ArrayList<KubernetesObject>();
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                for (Object document : new Yaml().loadAll(Files.readString(file))) {
                    objects.add(new KubernetesObject(new JsonView(document).fields()).without("metadata", "namespace"));
                }
            }
        }
        objects.removeIf(object -> object.kind().isEmpty() || object.kind().equals("Namespace"));
        return objects;
    }

    private static void assertAsWritten(KubernetesObject stated, ModelDriver model) {
        GenericKubernetesResource live = kubernetes
                .genericKubernetesResources(stated.apiVersion(), stated.kind())
                .inNamespace(model.name().value())
                .withName(stated.name())
                .require();
        assertAsWritten(
                stated.toString(),
                stated.json(),
                kubernetes.getKubernetesSerialization().convertValue(live, Map.class));
    }

    private static void assertAsWritten(String path, Object stated, Object live) {
        switch (stated) {
            case null -> {}
            case Map<?, ?> fields ->
                fields.forEach((name, value) -> assertAsWritten(
                        path + "." + name,
                        value,
                        new JsonView(live).at(name.toString()).value()));
            case List<?> items -> {
                List<?> found = live == null ? List.of() : (List<?>) live;
                assertThat(found).as(path).hasSameSizeAs(items);
                IntStream.range(0, items.size())
                        .forEach(i -> assertAsWritten(path + "[" + i + "]", items.get(i), found.get(i)));
            }
            case Object _
            when path.matches(".*\\.(requests|limits)\\.\\w+") ->
                assertThat(ResourceMatcher.quantity(live).orElseThrow())
                        .as(path)
                        .isEqualByComparingTo(ResourceMatcher.quantity(stated).orElseThrow());
            default -> assertThat(live).as(path).isEqualTo(stated);
        }
    }
}
