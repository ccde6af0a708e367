package dev.steward.sandbox.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledBinariesCacheTest {
    @TempDir
    Path root;

    @Test
    void anInterruptedInstallIsStartedAgain() {
        var cache = new InstalledBinariesCache(root);
        assertThatThrownBy(() -> cache.obtain("tool", dir -> {
                    Files.createDirectories(dir.resolve("half"));
                    throw new IOException("cut off");
                }))
                .hasMessageContaining("cut off");
        assertThat(cache.has("tool")).isFalse();

        Path dir = cache.obtain("tool", fresh -> Files.createDirectories(fresh.resolve("whole")));

        assertThat(dir.resolve("whole")).exists();
        assertThat(dir.resolve("half")).doesNotExist();
    }

    @Test
    void aConcurrentCallerWaitsAndUsesTheSameInstall() throws Exception {
        var cache = new InstalledBinariesCache(root);
        var second = new FutureTask<>(() -> cache.obtain("tool", _ -> {
            throw new IOException("installed twice");
        }));

        Path first = cache.obtain("tool", dir -> {
            Thread waiter = Thread.ofPlatform().start(second);
            await().until(() -> waiter.getState() == Thread.State.WAITING);
            Files.createDirectory(dir);
        });

        assertThat(second.get()).isEqualTo(first);
    }
}
