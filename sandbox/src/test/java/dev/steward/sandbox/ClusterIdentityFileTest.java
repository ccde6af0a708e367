package dev.steward.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.sandbox.server.ClusterProvider;
import dev.steward.sandbox.server.ClusterProviderSelector;
import dev.steward.sandbox.server.SharedServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterIdentityFileTest {
    @TempDir
    Path dir;

    @Test
    void acceptsOnlyTheClusterThatItRecorded() throws IOException {
        var record = new ClusterIdentityFile(dir.resolve("cluster"));
        try (var cluster =
                ClusterProvider.given(SharedServers.cluster().kubeconfig()).open(dir)) {
            record.confirm(cluster);
            record.confirm(cluster);
            assertThat(record.file()).content().matches("GIVEN [-0-9a-f]{36}\n");

            Files.writeString(record.file(), "GIVEN 3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10\n");
            assertThatThrownBy(() -> record.confirm(cluster)).hasMessageContaining("made for another cluster");
        }
    }

    @Test
    void aSandboxWithItsOwnClusterRefusesAKubeconfig() throws IOException {
        var record = new ClusterIdentityFile(Files.writeString(dir.resolve("cluster"), "CONDA 1"));

        assertThatThrownBy(() -> record.source(
                        Optional.of(dir.resolve("other")), ClusterProviderSelector.onThisMachine(_ -> {})))
                .hasMessageContaining("leave out --kubeconfig");
    }
}
