package dev.steward.sandbox;

import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.server.ClusterProvider;
import dev.steward.sandbox.server.ClusterProvider.Kind;
import dev.steward.sandbox.server.ClusterProviderSelector;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/**
 * Records in a file which cluster a sandbox was made for. The sandbox's stored events create and delete namespaces,
 * so they must never run against another cluster.
 */
record ClusterIdentityFile(Path file) {
    ClusterProvider source(Optional<Path> kubeconfig, ClusterProviderSelector choice) {
        Optional<Kind> previousKind = OwnerOnlyFiles.read(file).map(this::kindIn);
        if (kubeconfig.isEmpty()) {
            return choice.choose(previousKind);
        }
        if (previousKind.filter(kind -> kind != Kind.GIVEN).isPresent()) {
            throw new SandboxException("This sandbox was made for a cluster of its own."
                    + " Either leave out --kubeconfig, or choose another --dir.");
        }
        return ClusterProvider.given(kubeconfig.get());
    }

    /** Records the cluster on the first run, and refuses any other cluster on later runs. */
    void confirm(RunningKubernetesCluster cluster) {
        Kind kind = cluster.source().kind();
        // Each start makes a new k3s cluster that only the sandbox uses, so its UID does not count.
        String identity = kind == Kind.K3S ? kind.name() : kind.name() + " " + uid(cluster.client());
        if (!OwnerOnlyFiles.readOrCreate(file, () -> identity).equals(identity)) {
            throw new SandboxException("This sandbox was made for another cluster than the one at %s."
                            .formatted(cluster.client().getMasterUrl())
                    + " Either go back to that cluster, or choose another --dir.");
        }
    }

    private Kind kindIn(String text) {
        return Arrays.stream(Kind.values())
                .filter(kind -> text.startsWith(kind.name()))
                .findFirst()
                .orElseThrow(() -> new SandboxException(file + " is damaged. Choose another --dir."));
    }

    /** Returns the UID of kube-system. That namespace lasts as long as its cluster, even if the address changes. */
    private static String uid(KubernetesClient client) {
        try {
            Namespace system = client.namespaces().withName("kube-system").require();
            return system.getMetadata().getUid();
        } catch (KubernetesClientException e) {
            throw new SandboxException(
                    "Could not read the namespace kube-system, which tells clusters apart: " + e.getMessage(), e);
        }
    }
}
