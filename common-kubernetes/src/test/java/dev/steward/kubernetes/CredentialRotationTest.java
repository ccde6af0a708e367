package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelName;
import dev.steward.sandbox.server.SharedServers;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialRotationTest {
    private static final ModelName DEFAULT = new ModelName("default");

    private final Config good =
            Config.fromKubeconfig(SharedServers.cluster().kubeconfig().toFile());

    @TempDir
    Path folder;

    @Test
    void aRefusedCredentialIsReportedAndCallsAndWatchesResumeWhenItsFileIsFixed() throws IOException {
        Path file = Files.writeString(folder.resolve("kubeconfig"), kubeconfig(good.getMasterUrl(), "{token: wrong}"));
        var listings = new AtomicInteger();
        try (ClusterClient kubernetes = new ClusterClient(
                        Config.fromKubeconfig(file.toFile()),
                        () -> Config.fromKubeconfig(file.toFile()),
                        TestClusterClients.limiter());
                ResourceCache cache = kubernetes.cache(Duration.ofHours(1), _ -> List.of())) {
            cache.watch(InformerSelector.managed(ResourceType.CONFIG_MAP));
            cache.start(
                    new ResourceCache.Listener(_ -> {}, () -> listings.addAndGet(cache.isHealthy() ? 1 : 0), _ -> {}));
            assertRefused(kubernetes);

            Files.writeString(file, kubeconfig(good.getMasterUrl(), "{token: " + token() + "}"));
            await().ignoreExceptions().until(() -> kubernetes.namespace(DEFAULT).isPresent() && listings.get() > 0);

            int before = listings.get();
            Files.writeString(file, Files.readString(SharedServers.cluster().kubeconfig()));
            await().until(() -> listings.get() > before);
            assertThat(kubernetes.namespace(DEFAULT)).isPresent();
        }
    }

    @Test
    void aFileThatComesToNameAnotherServerIsIgnored() throws IOException {
        Path file = Files.writeString(
                folder.resolve("kubeconfig"),
                Files.readString(SharedServers.cluster().kubeconfig()));
        var rereads = new AtomicInteger();
        try (var clients = ReloadingKubernetesClient.start(Config.fromKubeconfig(file.toFile()), () -> {
            rereads.incrementAndGet();
            return Config.fromKubeconfig(file.toFile());
        })) {
            KubernetesClient first = clients.current();
            Files.writeString(file, kubeconfig("https://other.invalid", "{token: x}"));
            await().until(() -> rereads.get() == 1);
            Files.writeString(file, "half: [written");
            await().until(() -> rereads.get() >= 2);

            assertThat(clients.current()).isSameAs(first);
        }
    }

    @Test
    void aPodsTokenIsReadAgainWhenItIsRefused() throws IOException {
        Path token = Files.writeString(folder.resolve("token"), "wrong");
        Map<String, String> asInAPod = Map.of(
                Config.KUBERNETES_AUTH_TRYKUBECONFIG_SYSTEM_PROPERTY, "false",
                Config.KUBERNETES_MASTER_SYSTEM_PROPERTY, good.getMasterUrl(),
                Config.KUBERNETES_CA_CERTIFICATE_DATA_SYSTEM_PROPERTY, good.getCaCertData(),
                Config.KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN_FILE_SYSTEM_PROPERTY, token.toString());
        asInAPod.forEach(System::setProperty);
        try (ClusterClient kubernetes = ClusterClient.fromEnvironment(TestClusterClients.limiter())) {
            assertRefused(kubernetes);
            Files.writeString(token, token());

            assertThat(kubernetes.namespace(DEFAULT)).isPresent();
        } finally {
            asInAPod.keySet().forEach(System::clearProperty);
        }
    }

    private static void assertRefused(ClusterClient kubernetes) {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> kubernetes.namespace(DEFAULT))
                .matches(failure -> failure.kind().reason() == Reason.CREDENTIAL_INVALID);
    }

    /** Returns the token of an account that may read everything. */
    private static String token() {
        KubernetesClient admin = SharedServers.cluster().client();
        String name = "a-" + UUID.randomUUID();
        admin.resourceList("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: %s, namespace: default}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %<s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
                subjects: [{kind: ServiceAccount, namespace: default, name: %<s}]
                """.formatted(name)).create();
        await().until(() -> admin.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser("system:serviceaccount:default:" + name)
                        .withNewNonResourceAttributes("/metrics", "get")
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed());
        return admin.serviceAccounts()
                .inNamespace("default")
                .withName(name)
                .tokenRequest()
                .getStatus()
                .getToken();
    }

    private String kubeconfig(String server, String user) {
        return """
                apiVersion: v1
                kind: Config
                current-context: c
                contexts: [{name: c, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {server: "%s", certificate-authority-data: "%s"}}]
                users: [{name: u, user: %s}]
                """.formatted(server, good.getCaCertData(), user);
    }
}
