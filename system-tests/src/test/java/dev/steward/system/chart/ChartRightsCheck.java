package dev.steward.system.chart;

import static dev.steward.system.support.ShellCommands.kubectl;
import static dev.steward.system.support.ShellCommands.kubectlExpectingFailure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.system.support.ChartRbac;
import dev.steward.system.support.ShellCommands;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Installs only the chart's RBAC rules and admission policy, and tries them with the services' accounts. It needs
 * helm, kubectl and a throwaway cluster in {@code KUBECONFIG}, such as a sandbox.
 */
@Tag("slow")
class ChartRightsCheck {
    private static final String PROVISIONER = " --as system:serviceaccount:rights:rights-provisioner";
    private static final String UNDERTAKER = " --as system:serviceaccount:rights:rights-undertaker";
    private static final String DRY_RUN = " --dry-run=server" + PROVISIONER;
    private static final String POLICY_REFUSAL = "Steward may change only what carries its labels";
    private static final String OURS = "app.kubernetes.io/managed-by: steward, steward/model-uuid: one";
    private static final String GROW = "{\"spec\":{\"resources\":{\"requests\":{\"storage\":\"2Gi\"}}}}";
    private static final String DISOWN = "{\"metadata\":{\"ownerReferences\":null}}";

    /** A StatefulSet as a Helm chart would define it. Its selector overwrites the managed-by label of its claims. */
    private static final String STATED = """
            apiVersion: apps/v1
            kind: StatefulSet
            metadata: {name: db}
            spec:
              persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
              selector: {matchLabels: &labels {app: db, app.kubernetes.io/managed-by: Helm}}
              template:
                metadata: {labels: *labels}
                spec: {containers: [{name: db, image: "local.test/busybox:1"}]}
              volumeClaimTemplates:
              - metadata: {name: data, labels: {%1$s, steward/application: site}}
                spec: &claim {storageClassName: rights, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
              - metadata: {name: unlabelled}
                spec: *claim
              - metadata: {name: other, labels: {steward/model-uuid: two, steward/application: site}}
                spec: *claim
            ---
            apiVersion: apps/v1
            kind: ReplicaSet
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: web, image: "local.test/busybox:1"}]}
            """.formatted(OURS);

    @TempDir
    static Path dir;

    @AutoClose
    private static KubernetesClient kubernetes;

    @BeforeAll
    static void install() throws IOException {
        kubernetes = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(new File(System.getenv("KUBECONFIG"))))
                .build();
        kubectl("apply -f " + file(render("trust: {models: [trusted], role: view}", "rights", "admission")));
        // Only a bound claim can grow.
        kubectl("apply -f " + file("""
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: model, labels: {%s}}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: no-model}}
                ---
                apiVersion: storage.k8s.io/v1
                kind: StorageClass
                metadata: {name: rights}
                provisioner: example.com/none
                allowVolumeExpansion: true
                ---
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: rights}
                spec:
                  storageClassName: rights
                  claimRef: {namespace: model, name: data-db-0}
                  capacity: {storage: 1Gi}
                  accessModes: [ReadWriteOnce]
                  hostPath: {path: %s}
                """.formatted(OURS, dir)));
        for (String namespace : List.of("model", "no-model")) {
            kubectl("-n " + namespace + " apply -f " + file(STATED));
            kubectl("-n " + namespace + " wait --for=create --timeout=90s pod/db-0");
        }
        kubectl("-n model wait --for=jsonpath={.status.phase}=Bound --timeout=90s pvc/data-db-0");
        kubectl("-n model wait --for=jsonpath={.metadata.ownerReferences[0].name}=db --timeout=90s pvc --all");
        kubectl("-n model wait --for=jsonpath={.status.replicas}=1 --timeout=90s replicaset/web");
        await("the policy")
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertRefusedByPolicy("-n model create configmap x"));
    }

    @AfterAll
    static void uninstall() {
        kubectl("delete namespace model no-model");
        kubectl("delete persistentvolume/rights storageclass/rights");
        kubectl("delete clusterroles,clusterrolebindings,validatingadmissionpolicies,validatingadmissionpolicybindings"
                + " -l app.kubernetes.io/instance=rights");
    }

    @Test
    void thePlainFilesHaveTheRulesThatTheChartGivesByDefault() throws IOException {
        ClusterRole plain = kubernetes
                .getKubernetesSerialization()
                .unmarshal(ChartRbac.role("plain", "provisioner", "trust"), ClusterRole.class);

        assertThat(role("trust: {models: [trusted]}", "provisioner").getRules()).isEqualTo(plain.getRules());
    }

    @Test
    void oneLineAddsOrRemovesAKindInBothServicesRightsAndInTheSetting() throws IOException {
        String values = """
                allowedKinds:
                  HTTPRoute.gateway.networking.k8s.io: httproutes
                  Ingress.networking.k8s.io: null
                  Service: null
                """;

        for (String service : List.of("provisioner", "undertaker")) {
            assertThat(resources(role(values, service)))
                    .contains("gateway.networking.k8s.io/httproutes", "batch/jobs", "/services")
                    .doesNotContain("networking.k8s.io/ingresses");
        }
        assertThat(render(values, "services"))
                .contains("ConfigMap,CronJob.batch,Deployment.apps,HTTPRoute.gateway.networking.k8s.io,")
                .doesNotContain("Ingress", ",Service,");
    }

    @Test
    void aKindCannotBeAWildcard() throws IOException {
        assertThat(ShellCommands.runExpectingFailure(
                        (Object[]) template("allowedKinds: {Pod: '*'}").split(" ")))
                .contains("allowedKinds");
    }

    @Test
    void theUndertakerMayListTheAllowedKindsButNeverSecrets() {
        kubectl("-n model get deployments,jobs,cronjobs,ingresses,configmaps,pdb,hpa,networkpolicies" + UNDERTAKER);

        assertThat(kubectlExpectingFailure("-n model get secrets" + UNDERTAKER)).contains("cannot list resource");
    }

    @Test
    void aStatedObjectNeedsStewardsLabelsOnlyInItsOwnMetadata() throws IOException {
        String job = """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: once, labels: {%s}}
                spec:
                  suspend: true
                  template: {spec: {restartPolicy: Never, containers: [{name: once, image: none}]}}
                """;
        Path ours = file(job.formatted(OURS + ", steward/application: site"));

        assertRefusedByPolicy("-n model create -f " + file(job.formatted("steward/application: site")));
        assertRefusedByPolicy("-n no-model create -f " + ours);
        kubectl("-n model create -f " + ours + DRY_RUN);
        kubectl("-n model create -f " + ours + PROVISIONER);
        kubectl("-n model apply --server-side -f " + ours + DRY_RUN);
        kubectl("-n model delete --cascade=foreground -f " + ours + PROVISIONER);
        assertRefusedByPolicy("-n model delete --cascade=foreground statefulset/db");
    }

    @Test
    void aClaimWithAnothersManagedByLabelMayOnlyGrowLoseItsOwnersOrGo() {
        String patch = "-n model patch pvc/data-db-0 --type merge -p ";
        assertThat(kubectl("-n model get pvc/data-db-0 --show-labels")).contains("managed-by=Helm");

        kubectl(patch + GROW + DRY_RUN);
        kubectl(patch + DISOWN + DRY_RUN);
        kubectl("-n model delete pvc/data-db-0" + DRY_RUN);

        assertRefusedByPolicy(patch + "{\"metadata\":{\"labels\":{\"steward/application\":\"other\"}}}");
        assertRefusedByPolicy(patch + "{\"metadata\":{\"finalizers\":null}}");
        assertRefusedByPolicy(patch + "{\"spec\":{\"volumeAttributesClassName\":\"slow\"}}");
        assertRefusedByPolicy(
                patch
                        + "{\"metadata\":{\"ownerReferences\":[{\"apiVersion\":\"v1\",\"kind\":\"Pod\",\"name\":\"x\",\"uid\":\"1\"}]}}");
    }

    @Test
    void aClaimThatIsNotTheModelsCannotBeChanged() {
        assertRefusedByPolicy("-n model patch pvc/unlabelled-db-0 --type merge -p " + DISOWN);
        assertRefusedByPolicy("-n model patch pvc/other-db-0 --type merge -p " + DISOWN);
        assertRefusedByPolicy("-n no-model patch pvc/data-db-0 --type merge -p " + DISOWN);
    }

    @Test
    void aPodWithoutLabelsMayBeDeletedOnlyIfAStatefulSetInAModelControlsIt() {
        kubectl("-n model delete pod/db-0" + DRY_RUN);

        assertRefusedByPolicy("-n model annotate pod/db-0 note=x");
        assertRefusedByPolicy("-n model delete pod -l app=web");
        assertRefusedByPolicy("-n no-model delete pod/db-0");
    }

    @Test
    void ofACronJobsJobInAModelOnlyTheSuspensionAndStewardsAnnotationsMayChange() throws IOException {
        Path jobs = file("""
                apiVersion: batch/v1
                kind: CronJob
                metadata: {name: nightly}
                spec:
                  schedule: "@yearly"
                  jobTemplate:
                    spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: a, image: none}]}}}
                ---
                apiVersion: batch/v1
                kind: Job
                metadata: {name: lone}
                spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: a, image: none}]}}}
                """);
        for (String namespace : List.of("model", "no-model")) {
            kubectl("-n " + namespace + " create -f " + jobs);
            kubectl("-n " + namespace + " create job run --from cronjob/nightly");
        }
        String patch = " --type merge -p ";
        String resume = patch
                + "{\"metadata\":{\"annotations\":{\"steward/suspended-from\":\"x\"}},\"spec\":{\"suspend\":false}}";

        kubectl("-n model patch job/run" + resume + DRY_RUN);

        assertRefusedByPolicy("-n model patch job/lone" + resume);
        assertRefusedByPolicy("-n no-model patch job/run" + resume);
        assertRefusedByPolicy("-n model patch job/run" + patch + "{\"spec\":{\"activeDeadlineSeconds\":5}}");
        assertRefusedByPolicy("-n model patch job/run" + patch + "{\"metadata\":{\"annotations\":null}}");
        assertRefusedByPolicy("-n model annotate job/run note=x");
        assertRefusedByPolicy("-n model label job/run steward/note=x");
        assertRefusedByPolicy("-n model delete job/run");
    }

    @Test
    void guardRailsNeedNoAllowedKindAndAreNeverCopiedFromStewardsOwnNamespace() throws IOException {
        assertThat(resources(role("allowedKinds: {NetworkPolicy.networking.k8s.io: null}", "provisioner")))
                .contains("networking.k8s.io/networkpolicies", "/resourcequotas", "/limitranges");
        assertThat(render("guardRails: {defaultNetwork: open, secretSource: vault}", "services"))
                .contains("default-network\\\":\\\"open", "secret-source\\\":\\\"vault");
        assertThat(ShellCommands.runExpectingFailure((Object[])
                        template("guardRails: {secretSource: rights}").split(" ")))
                .contains("must not be Steward's own namespace");
    }

    @Test
    void withTrustAnyRoleMayBeMadeAndBoundButOfClusterRolesOnlyTheTrustRole() throws IOException {
        String binding = """
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: stated, labels: {%s}}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}
                subjects: [{kind: ServiceAccount, name: default}]
                """;
        kubectl("-n model create -f " + file("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: leader, labels: {%s}}
                rules: [{apiGroups: [coordination.k8s.io], resources: [leases], verbs: [update]}]
                """.formatted(OURS)) + PROVISIONER);

        kubectl("-n model create -f " + file(binding.formatted(OURS, "Role", "leader")) + DRY_RUN);
        kubectl("-n model create -f " + file(binding.formatted(OURS, "ClusterRole", "view")) + DRY_RUN);
        assertThat(kubectlExpectingFailure(
                        "-n model create -f " + file(binding.formatted(OURS, "ClusterRole", "edit")) + DRY_RUN))
                .contains("not currently held");
    }

    private static void assertRefusedByPolicy(String command) {
        assertThat(kubectlExpectingFailure(command + DRY_RUN)).contains(POLICY_REFUSAL);
    }

    private static ClusterRole role(String values, String service) throws IOException {
        List<HasMetadata> objects =
                kubernetes.resourceList(render(values, "rights")).items();
        return objects.stream()
                .filter(object -> object instanceof ClusterRole
                        && object.getMetadata().getName().equals("rights-" + service))
                .map(ClusterRole.class::cast)
                .findFirst()
                .orElseThrow();
    }

    private static Stream<String> resources(ClusterRole role) {
        return role.getRules().stream()
                .flatMap(rule -> rule.getResources().stream()
                        .map(resource -> rule.getApiGroups().getFirst() + "/" + resource));
    }

    private static String render(String values, String... templates) throws IOException {
        var command = new StringBuilder(template(values));
        Stream.of(templates).forEach(name -> command.append(" --show-only templates/" + name + ".yaml"));
        return ShellCommands.run((Object[]) command.toString().split(" "));
    }

    private static String template(String values) throws IOException {
        return "helm template rights " + SandboxCommand.home().resolve("deploy/helm/steward") + " -n rights -f "
                + file(values) + " --set kafka.bootstrap=k:9092,database.url=jdbc:postgresql://d/steward";
    }

    private static Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(dir, "", ".yaml"), text);
    }
}
