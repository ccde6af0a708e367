package dev.steward.sandbox.server;

import dev.steward.sandbox.host.InstalledBinariesCache;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.server.ClusterProvider.Kind;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Chooses where the sandbox's own cluster comes from: conda-forge if possible, and otherwise k3s. It never uses the
 * user's kubeconfig.
 */
public final class ClusterProviderSelector {
    private static final String CONDA = "put micromamba, mamba or conda on PATH, for a control plane from conda-forge";
    private static final String DOCKER = "start Docker, for k3s in a container";
    private static final String NO_SOURCE = """
            The sandbox needs Kubernetes. Do one of these:
              - %s
              - %s
              - pass --kubeconfig FILE, for a cluster in which Steward may create and delete namespaces""".formatted(CONDA, DOCKER);

    private final Supplier<Optional<Path>> condaPrograms;
    private final BooleanSupplier dockerIsAvailable;
    private final Consumer<String> progress;

    /**
     * Creates a selector. {@code condaPrograms} returns nothing if there is no installer, and throws if the
     * installation fails.
     */
    ClusterProviderSelector(
            Supplier<Optional<Path>> condaPrograms, BooleanSupplier dockerIsAvailable, Consumer<String> progress) {
        this.condaPrograms = condaPrograms;
        this.dockerIsAvailable = dockerIsAvailable;
        this.progress = progress;
    }

    public static ClusterProviderSelector onThisMachine(Consumer<String> progress) {
        return new ClusterProviderSelector(
                () -> CondaInstaller.obtain(InstalledBinariesCache.ofUser(), progress),
                K3sControlPlane::dockerIsAvailable,
                progress);
    }

    /** Returns a selector that offers only k3s. */
    static ClusterProviderSelector inDocker(Consumer<String> progress) {
        if (!K3sControlPlane.dockerIsAvailable()) {
            throw new SandboxException("Testcontainers needs Docker, which does not answer.");
        }
        return new ClusterProviderSelector(Optional::empty, () -> true, progress);
    }

    /**
     * Returns a source of the kind that the sandbox had {@code before}, or on its first run the first available one.
     */
    public ClusterProvider choose(Optional<Kind> previousKind) {
        if (previousKind.isEmpty()) {
            return firstAvailable();
        }
        return switch (previousKind.get()) {
            case CONDA -> conda().orElseThrow(() -> sourceUnavailable("conda-forge's control plane", CONDA));
            case K3S -> k3s().orElseThrow(() -> sourceUnavailable("k3s", DOCKER));
            case GIVEN -> throw sourceUnavailable("a cluster given with --kubeconfig", "pass that again");
        };
    }

    private ClusterProvider firstAvailable() {
        Optional<ClusterProvider> conda;
        try {
            conda = conda();
        } catch (SandboxException failed) {
            if (Thread.currentThread().isInterrupted()) {
                throw failed;
            }
            ClusterProvider k3s =
                    k3s().orElseThrow(() -> new SandboxException(failed.getMessage() + "\n" + NO_SOURCE, failed));
            progress.accept(failed.getMessage() + "\nUsing k3s instead.");
            return k3s;
        }
        return conda.or(this::k3s).orElseThrow(() -> new SandboxException(NO_SOURCE));
    }

    private Optional<ClusterProvider> conda() {
        return condaPrograms.get().map(CondaControlPlane::new);
    }

    private Optional<ClusterProvider> k3s() {
        return dockerIsAvailable.getAsBoolean() ? Optional.of(new K3sControlPlane()) : Optional.empty();
    }

    private static SandboxException sourceUnavailable(String previousSource, String remedy) {
        return new SandboxException(
                "This sandbox was made for %s. Either %s, or choose another --dir.".formatted(previousSource, remedy));
    }
}
