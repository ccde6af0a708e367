package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.events.report.ApplicationStatus.Status.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelRunState;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.HelmCommand;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests adoption by a provisioner that has only the chart's rights, under the chart's admission policy. */
@Tag("slow")
class AdoptionUnderPolicyIT {
    private static final String ACCOUNT = "system:serviceaccount:steward:steward-provisioner";
    private static final String POLICY_REFUSAL = "Steward may change only what carries its labels";
    private static final Path CHART = SandboxCommand.home().resolve("system-tests/src/test/resources/adoption/chart");

    private static Sandbox sandbox;
    private static KubernetesClient kubernetes;
    private static KubernetesClient asProvisioner;

    private final EventAndReportClient platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {});

    @BeforeAll
    static void install() {
        sandbox = Sandbox.start(SharedSandbox.options("adoption")
                .withServices(Set.of(StewardService.PROVISIONER))
                .withEnvironment(Map.of("KUBERNETES_IMPERSONATE_USERNAME", ACCOUNT)));
        kubernetes = sandbox.cluster().client();
        kubernetes
                .resourceList(HelmCommand.run(
                        "template",
                        "steward",
                        SandboxCommand.home().resolve("deploy/helm/steward"),
                        "--namespace=steward",
                        "--set=kafka.bootstrap=k:9092,database.url=jdbc:postgresql://d/steward,trust.models={trusted-*}",
                        "--show-only=templates/rights.yaml",
                        "--show-only=templates/admission.yaml"))
                .create();
        asProvisioner = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(kubernetes.getConfiguration())
                        .withImpersonateUsername(ACCOUNT)
                        .build())
                .build();
        Namespace any = kubernetes.namespaces().withName("default").get();
        await("the policy").untilAsserted(() -> assertRefused(any, "{}", POLICY_REFUSAL));
    }

    @AfterAll
    static void uninstall() {
        asProvisioner.close();
        sandbox.close();
    }

    @AfterEach
    void disconnect() {
        platform.close();
    }

    @Test
    void aHelmReleaseIsAdoptedOnlyWithConsentAndThenFollowsItsSpecification() {
        var model = new ModelDriver(platform, "shop");
        var view = new ModelKubernetesObjectReader(kubernetes, model.name());
        HelmCommand.run(
                "install",
                "shop",
                CHART,
                "--namespace=shop",
                "--create-namespace",
                "--wait=legacy",
                "--wait-for-jobs",
                "--kubeconfig",
                sandbox.cluster().kubeconfig());
        patch(
                kubernetes,
                view.one(Deployment.class, "web"),
                "{'spec': {'template': {'metadata': {'annotations': {'kubectl.kubernetes.io/restartedAt': 'once'}}}}}");
        await().until(() -> isRolledOut(view.one(Deployment.class, "web"))
                && view.uids(Pod.class).size() == 2);
        List<String> pods = view.uids(Pod.class);
        List<String> jobs = view.uids(Job.class);
        List<String> untouched = releaseVersions(view);
        Namespace namespace = view.namespace().orElseThrow();
        String asOwn = labelling(model);

        model.create(null);
        model.deploy("site", null, rendered("tier=other"));
        model.awaitReason("site", Reason.NO_NAMESPACE);
        assertRefused(namespace, asOwn, POLICY_REFUSAL);
        assertRefused(view.one(Service.class, "web"), asOwn, POLICY_REFUSAL);
        assertThat(view.namespace()).contains(namespace);

        consent(view, model.uuid().value().toUpperCase(Locale.ROOT));
        assertThat(model.awaitReason("site", Reason.FIELD_IMMUTABLE).message()).contains("spec.selector");
        assertRefused(view.one(Service.class, "web"), labelling(new ModelDriver(platform, "shop")), POLICY_REFUSAL);
        assertRefused(
                view.one(ConfigMap.class, "settings"),
                asOwn.replaceFirst("}$", ", 'data': {'color': 'red'}}"),
                POLICY_REFUSAL);
        model.deploy("site", null, rendered("port=70000"));
        assertThat(model.awaitReason("site", Reason.CLUSTER_REFUSED).message())
                .contains("spec.ports[0].port")
                .doesNotContain("spec.ports[1]");

        consent(view, null);
        assertRefused(
                namespace, "{'metadata': {'annotations': {'steward/adopt': '" + model.uuid() + "'}}}", "may not give");
        model.deploy("site", null, rendered("replicas=1"));
        assertThat(model.awaitReason("site", Reason.NAME_TAKEN).message())
                .contains("kubectl annotate namespace shop steward/adopt=" + model.uuid());
        assertRefused(view.one(Service.class, "web"), asOwn, POLICY_REFUSAL);
        assertThat(releaseVersions(view)).isEqualTo(untouched);

        consent(view, model.uuid().value());
        assertThat(model.await("site", ACTIVE).warnings()).isEmpty();
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.uids(Job.class)).isEqualTo(jobs);
        assertThat(view.one(StatefulSet.class, "db")
                        .getSpec()
                        .getPersistentVolumeClaimRetentionPolicy()
                        .getWhenDeleted())
                .isEqualTo("Retain");

        consent(view, null);
        model.deploy("site", null, rendered("image=example:2,verbose=false,replicas=2,size=2Gi"));
        assertThat(model.await("site", ACTIVE).warnings()).isEmpty();
        Container web = view.one(Deployment.class, "web")
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .getFirst();
        assertThat(web.getImage()).isEqualTo("example:2");
        assertThat(web.getEnv()).extracting(EnvVar::getName).containsExactly("MODE");
        assertThat(view.one(ConfigMap.class, "settings").getData()).containsOnlyKeys("color");
        assertThat(view.all(PersistentVolumeClaim.class))
                .extracting(
                        claim -> claim.getSpec().getResources().getRequests().get("storage"))
                .containsExactly(new Quantity("2Gi"), new Quantity("2Gi"));

        model.remove("site", ApplicationStorage.KEEP);
        assertThat(model.await("site", REMOVED).retainedVolumes()).hasSize(2);
        model.remove("site", ApplicationStorage.DESTROY);
        model.await("site", REMOVED);
        assertThat(view.names(PersistentVolumeClaim.class)).isEmpty();
        assertThat(view.names(Secret.class)).containsExactly("sh.helm.release.v1.shop.v1");
    }

    @Test
    void theShortFormOfAReleasedModelKeepsItsPodsClaimsAndSecrets() {
        var earlier = new ModelDriver(platform, "trusted-blog");
        var model = new ModelDriver(platform, "trusted-blog");
        var view = new ModelKubernetesObjectReader(kubernetes, model.name());
        String secrets = "\"secrets\": [{\"name\": \"keys\", \"generate\": [\"token\"]}]";
        earlier.createWith("{\"quota\": {\"pods\": \"9\"}, " + secrets + "}");
        earlier.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE.replaceFirst("\\{", "{\"trust\": true, "));
        String password = earlier.await("db", ACTIVE).passwordHash();
        String token = view.secret("keys", "token");
        List<String> pods = view.uids(Pod.class);
        List<String> claims = view.uids(PersistentVolumeClaim.class);

        earlier.send(version -> new ModelReleased(earlier.uuid(), version));
        consent(view, model.uuid().value());
        model.createWith("{" + secrets + "}");
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        ApplicationStatus adopted = model.await("db", ACTIVE);
        assertThat(adopted.passwordHash()).isEqualTo(password);
        assertThat(adopted.warnings()).isEmpty();
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);
        assertThat(view.secret("keys", "token")).isEqualTo(token);
        assertThat(view.names(ResourceQuota.class)).isEmpty();
        assertThat(kubernetes
                        .rbac()
                        .clusterRoleBindings()
                        .withLabels(StewardLabels.of(earlier.uuid()))
                        .list()
                        .getItems())
                .isEmpty();

        consent(view, null);
        model.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE.replace("example:1", "example:2"));
        assertThat(model.await("db", ACTIVE).readyUnits()).isEqualTo(2);
        await().untilAsserted(() -> assertThat(view.all(Pod.class)).allSatisfy(pod -> {
            assertThat(pod.getSpec().getContainers().getFirst().getImage()).isEqualTo("example:2");
            assertThat(pod.getMetadata().getAnnotations()).containsKey("unit.juju.is/id");
            assertThat(pod.getMetadata().getLabels())
                    .containsAllEntriesOf(
                            view.one(Service.class, "db").getSpec().getSelector());
        }));

        StatefulSet deleted = view.one(StatefulSet.class, "db");
        kubernetes
                .resource(deleted)
                .withPropagationPolicy(DeletionPropagation.ORPHAN)
                .delete();
        await().untilAsserted(() -> assertThat(view.all(StatefulSet.class))
                .singleElement()
                .satisfies(remade -> {
                    assertThat(remade.getMetadata().getUid())
                            .isNotEqualTo(deleted.getMetadata().getUid());
                    assertThat(remade.getSpec().getSelector())
                            .isEqualTo(deleted.getSpec().getSelector());
                }));

        model.changeState(ModelRunState.SUSPENDED);
        model.await("db", SUSPENDED);
        assertThat(view.names(Pod.class)).isEmpty();
        model.changeState(ModelRunState.RUNNING);
        assertThat(model.await("db", ACTIVE).passwordHash()).isEqualTo(password);

        model.remove("db", ApplicationStorage.DESTROY);
        model.await("db", REMOVED);
        assertThat(view.names(Pod.class)).isEmpty();
        assertThat(view.names(PersistentVolumeClaim.class)).isEmpty();
    }

    private static String rendered(String values) {
        var serialization = kubernetes.getKubernetesSerialization();
        List<Object> objects = Stream.of(HelmCommand.run("template", "shop", CHART, "--set", values)
                        .split("(?m)^---$"))
                .filter(document -> !document.isBlank())
                .<Object>map(document -> serialization.unmarshal(document, Map.class))
                .toList();
        return serialization.asJson(Map.of("objects", objects));
    }

    private static boolean isRolledOut(Deployment deployment) {
        return deployment
                        .getMetadata()
                        .getGeneration()
                        .equals(deployment.getStatus().getObservedGeneration())
                && deployment.getStatus().getReplicas() == 1
                && deployment.getStatus().getConditions().stream()
                        .anyMatch(condition -> "NewReplicaSetAvailable".equals(condition.getReason()));
    }

    private static List<String> releaseVersions(ModelKubernetesObjectReader view) {
        return Stream.of(
                        Deployment.class,
                        StatefulSet.class,
                        Job.class,
                        Service.class,
                        ConfigMap.class,
                        Secret.class,
                        PersistentVolumeClaim.class)
                .flatMap(kind -> view.all(kind).stream())
                .map(object -> object.getMetadata().getResourceVersion())
                .toList();
    }

    private static String labelling(ModelDriver model) {
        return "{'metadata': {'labels': {'app.kubernetes.io/managed-by': 'steward', 'steward/model-uuid': '"
                + model.uuid() + "'}}}";
    }

    private static void consent(ModelKubernetesObjectReader view, String uuid) {
        patch(
                kubernetes,
                view.namespace().orElseThrow(),
                "{'metadata': {'annotations': {'steward/adopt': " + (uuid == null ? null : "'" + uuid + "'") + "}}}");
    }

    private static void assertRefused(HasMetadata object, String patch, String refusal) {
        assertThatThrownBy(() -> patch(asProvisioner, object, patch)).hasMessageContaining(refusal);
    }

    private static void patch(KubernetesClient client, HasMetadata object, String patch) {
        client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), patch.replace('\'', '"'));
    }
}
