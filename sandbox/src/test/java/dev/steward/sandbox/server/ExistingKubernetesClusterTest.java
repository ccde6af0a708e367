package dev.steward.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExistingKubernetesClusterTest {
    @TempDir
    Path dir;

    @Test
    void theCopyHoldsOnlyTheCurrentContextWithAbsolutePaths() throws IOException {
        Config copy = given("""
                apiVersion: v1
                kind: Config
                current-context: test
                contexts:
                - {name: live, context: {cluster: live, user: root}}
                - {name: test, context: {cluster: test, user: tester}}
                clusters:
                - {name: live, cluster: {server: "https://live.invalid"}}
                - {name: test, cluster: {server: "https://test.invalid", certificate-authority: ca.crt}}
                users:
                - {name: root, user: {token: secret}}
                - {name: tester, user: {client-key: /keys/tester.key, exec: {command: login}}}
                """).currentContextOnly();

        assertThat(copy.getContexts()).hasSize(1);
        assertThat(copy.getClusters())
                .extracting(entry -> entry.getCluster().getCertificateAuthority())
                .containsExactly(dir.resolve("ca.crt").toString());
        assertThat(copy.getUsers()).singleElement().satisfies(entry -> {
            assertThat(entry.getUser().getClientKey()).isEqualTo("/keys/tester.key");
            assertThat(entry.getUser().getExec().getCommand()).isEqualTo("login");
        });
    }

    /** Without this refusal, the Kubernetes client would fall back on a default address. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "just words | is not a kubeconfig",
                "'' | is not a kubeconfig",
                "kind: Config | has no current context",
                "contexts: [{name: a, context: {cluster: b}}] | has no current context",
                "'current-context: a\ncontexts: [{name: a, context: {cluster: b}}]' | names no server"
            })
    void aFileThatNamesNoClusterIsRefused(String text, String message) throws IOException {
        assertThatThrownBy(given(text)::currentContextOnly).hasMessageContaining(message);
    }

    private ExistingKubernetesCluster given(String text) throws IOException {
        return new ExistingKubernetesCluster(Files.writeString(dir.resolve("config"), text));
    }
}
