package dev.steward.sandbox.server;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.nio.file.Path;

/** Makes clients from one file alone, ignoring ~/.kube, KUBECONFIG, proxy variables and a pod's service account. */
final class KubeconfigClients {
    /** This service account exists once the cluster's controllers work. */
    static final String DEFAULT_ACCOUNT = "/api/v1/namespaces/default/serviceaccounts/default";

    private KubeconfigClients() {}

    static KubernetesClient client(Path kubeconfig) {
        return build(Config.fromKubeconfig(kubeconfig.toFile()));
    }

    /** Returns a client that does not retry. */
    static KubernetesClient probe(Path kubeconfig) {
        Config config = Config.fromKubeconfig(kubeconfig.toFile());
        config.setRequestRetryBackoffLimit(0);
        return build(config);
    }

    static boolean serves(KubernetesClient probe, String path) {
        try {
            return probe.raw(path) != null;
        } catch (KubernetesClientException notYet) {
            return false;
        }
    }

    private static KubernetesClient build(Config config) {
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(new JdkHttpClientFactory())
                .build();
    }
}
