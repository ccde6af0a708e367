package dev.steward.sandbox;

import static dev.steward.sandbox.StewardService.PROVISIONER;
import static dev.steward.sandbox.StewardService.UNDERTAKER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.server.SharedServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the sandbox with real servers and stand-in services. */
class SandboxTest {
    @TempDir
    Path home;

    @TempDir
    Path dir;

    private Sandbox.Options options;

    @BeforeEach
    void build() throws IOException {
        options = Sandbox.Options.of(StandInService.installIn(home), dir);
    }

    @Test
    @Tag("slow")
    void runsTheChosenServicesOnAGivenClusterAndReportsOneThatDies() throws IOException {
        List<String> progress = new CopyOnWriteArrayList<>();
        var chosen = onSharedCluster()
                .withServices(Set.of(UNDERTAKER, PROVISIONER))
                .withEnvironment(Map.of("STEWARD_EXTRA", "yes"))
                .withProgress(progress::add);
        Path log = dir.resolve("logs/undertaker.log");

        try (var sandbox = Sandbox.start(chosen)) {
            assertThat(Files.readAllLines(log))
                    .contains(
                            "STEWARD_PEERS=provisioner,undertaker",
                            "STEWARD_EXTRA=yes",
                            "STEWARD_KAFKA_BOOTSTRAP=" + sandbox.kafkaBootstrap(),
                            "STEWARD_DATABASE_URL=" + sandbox.databaseUrl(),
                            "KUBECONFIG=" + sandbox.cluster().kubeconfig());
            assertThatThrownBy(() -> Sandbox.start(chosen)).hasMessageContaining("already running");
            assertThatThrownBy(() -> sandbox.restart(StewardService.MIGRATION_MINION, false))
                    .hasMessageContaining("started without migration-minion");

            sandbox.restart(UNDERTAKER, true);
            assertThat(log).content().doesNotContain("stopped gracefully");
            sandbox.restart(UNDERTAKER, false);
            assertThat(log).content().containsOnlyOnce("stopped gracefully");
            assertThat(progress).noneMatch(line -> line.contains("has exited"));

            long pid = Long.parseLong(
                    Files.readString(dir.resolve("run/undertaker.pid")).strip());
            ProcessHandle.of(pid).orElseThrow().destroyForcibly();
            await().until(() -> progress.stream().anyMatch(line -> line.startsWith("undertaker has exited")));
        }

        assertThat(dir.resolve("logs/provisioner.log")).content().contains("stopped gracefully");
        assertThatThrownBy(() -> Sandbox.start(options)).hasMessageContaining("given with --kubeconfig");
    }

    @Test
    @Tag("slow")
    void aServiceThatDiesFailsTheStartWithItsLogAndLeavesNothingRunning() {
        var crashing = onSharedCluster().withEnvironment(Map.of(StandInService.FAULT, "crash"));
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());

        assertThatThrownBy(() -> Sandbox.start(crashing))
                .hasMessageContainingAll("exited with status 1 while starting", "told to crash");

        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
        assertThat(dir.resolve("env")).doesNotExist();
    }

    @Test
    void aFolderWithSomeoneElsesFilesIsLeftAlone() throws IOException {
        Files.writeString(dir.resolve("env"), "mine");

        assertThatThrownBy(() -> Sandbox.start(options)).hasMessageContaining("would overwrite its 'env'");

        assertThat(dir.toFile().list()).containsExactly("env");
        assertThat(dir.resolve("env")).hasContent("mine");
    }

    @Test
    void aMissingJarIsNamedBeforeAnythingStarts() throws IOException {
        Files.delete(UNDERTAKER.jar(home));

        assertThatThrownBy(() -> Sandbox.start(options)).hasMessageContaining("undertaker-service-exec.jar is missing");

        assertThat(dir).isEmptyDirectory();
    }

    private Sandbox.Options onSharedCluster() {
        return options.withKubeconfig(SharedServers.cluster().kubeconfig());
    }
}
