package dev.steward.sandbox.server;

import dev.steward.sandbox.host.ChildProcessBuilder;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.InstalledBinariesCache;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Installs etcd, the Kubernetes servers and kubectl from conda-forge. */
final class CondaInstaller {
    private static final String VERSION = "1.34.3";
    private static final String ENTRY = "kubernetes-" + VERSION + "-" + System.getProperty("os.arch");

    private CondaInstaller() {}

    /** Returns the folder of the programs, or nothing if they are not cached and no installer is on PATH. */
    static Optional<Path> obtain(InstalledBinariesCache cache, Consumer<String> progress) {
        if (cache.has(ENTRY)) {
            return Optional.of(cache.root().resolve(ENTRY).resolve("bin"));
        }
        return Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> ExecutableFinder.find(name).stream())
                .findFirst()
                .map(installer -> {
                    progress.accept("Installing Kubernetes %s from conda-forge into %s (first run only)"
                            .formatted(VERSION, cache.root()));
                    return cache.obtain(ENTRY, dir -> install(installer, cache, dir))
                            .resolve("bin");
                });
    }

    private static void install(Path installer, InstalledBinariesCache cache, Path dir) {
        new ChildProcessBuilder(
                        installer.getFileName().toString(),
                        cache.root(),
                        cache.root().resolve(ENTRY + ".log"))
                .with(installer, "create", "--yes", "--prefix", dir, "--override-channels", "--channel", "conda-forge")
                .with("kubernetes-server=" + VERSION, "kubernetes-client=" + VERSION, "etcd")
                .environment(System.getenv())
                .start()
                .awaitSuccess();
    }
}
