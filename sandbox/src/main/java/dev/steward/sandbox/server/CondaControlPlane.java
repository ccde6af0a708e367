package dev.steward.sandbox.server;

import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.ChildProcessBuilder;
import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.node.SimulatedNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Runs a real etcd, kube-apiserver and kube-controller-manager from the folder {@code bin}, with a simulated node. */
record CondaControlPlane(Path bin) implements ClusterProvider {
    // These are Unix sockets in the private working folder, which other users cannot reach. etcd requires the form
    // host:port, and a relative name stays within the length limit of socket paths.
    private static final String ETCD_CLIENTS = "etcd-clients:1";
    private static final String ETCD_PEERS = "etcd-peers:1";

    /**
     * The disabled controllers would evict pods from a node that sends no heartbeat, or wait for a real storage
     * driver.
     */
    private static final String CONTROLLERS = "*,-node-lifecycle-controller,-taint-eviction-controller,"
            + "-persistentvolume-attach-detach-controller,-persistentvolume-expander-controller";

    /** A controller manager needs these settings to work with the simulated node and to keep up with it. */
    static final List<String> CONTROLLER_SETTINGS = List.of(
            "controllers=" + CONTROLLERS,
            "kube-api-qps=1000",
            "kube-api-burst=2000",
            "pvclaimbinder-sync-period=3s",
            "concurrent-namespace-syncs=20",
            "concurrent-statefulset-syncs=10");

    /**
     * These keep taints off the simulated node, and let an admission policy mutate objects as webhooks do in real
     * clusters.
     */
    static final List<String> API_SERVER_SETTINGS = List.of(
            "disable-admission-plugins=TaintNodesByCondition",
            "feature-gates=MutatingAdmissionPolicy=true",
            "runtime-config=admissionregistration.k8s.io/v1beta1=true");

    @Override
    public Kind kind() {
        return Kind.CONDA;
    }

    @Override
    public String description() {
        return "a real control plane with a simulated node, so containers do not really run";
    }

    @Override
    public Optional<Path> kubectl() {
        return Optional.of(bin.resolve("kubectl"));
    }

    @Override
    public RunningKubernetesCluster open(Path dir) {
        Path home = OwnerOnlyFiles.directory(dir);
        Path state = OwnerOnlyFiles.directory(home.resolve("state"));
        var keys = ControlPlaneKeys.prepare(state);
        int port = PortAllocator.allocate(home.resolve("port"));
        return CloseableStack.closeOnFailure(resources -> {
            ChildProcess etcd = etcd(home, state);
            resources.add(etcd::terminate);
            etcd.awaitReady(() -> Files.exists(state.resolve(ETCD_CLIENTS)));

            // The API server and the controller manager are killed. They hold no state, and a graceful stop would
            // wait for every open watch.
            ChildProcess apiServer = apiServer(home, state, keys, port);
            var serving = new AtomicReference<>(apiServer);
            resources.add(() -> serving.get().kill());
            apiServer.awaitReady(keys::hasCertificate);
            Path kubeconfig = OwnerOnlyFiles.write(home.resolve("kubeconfig"), keys.kubeconfig(port));
            KubernetesClient client = KubeconfigClients.client(kubeconfig);
            resources.add(client);
            try (KubernetesClient probe = KubeconfigClients.probe(kubeconfig)) {
                apiServer.awaitReady(() -> KubeconfigClients.serves(probe, "/readyz"));
                ChildProcess controllers = controllers(home, state, keys, kubeconfig);
                resources.add(controllers::kill);

                KubernetesClient nodeClient = KubeconfigClients.client(kubeconfig);
                resources.add(nodeClient);
                resources.add(SimulatedNode.start(nodeClient));
                controllers.awaitReady(() -> KubeconfigClients.serves(probe, KubeconfigClients.DEFAULT_ACCOUNT));
            }
            return new RunningKubernetesCluster(this, kubeconfig, client, resources, () -> {
                serving.get().kill();
                serving.set(apiServer(home, state, keys, port));
                try (KubernetesClient probe = KubeconfigClients.probe(kubeconfig)) {
                    serving.get().awaitReady(() -> KubeconfigClients.serves(probe, "/readyz"));
                }
            });
        });
    }

    private ChildProcess etcd(Path home, Path state) {
        OwnerOnlyFiles.delete(state.resolve(ETCD_CLIENTS));
        String clients = "unix://" + ETCD_CLIENTS;
        String peers = "unix://" + ETCD_PEERS;
        return launch("etcd", home, state)
                .with("--name=sandbox", "--data-dir=etcd", "--enable-grpc-gateway=false")
                .with("--listen-client-urls", clients, "--advertise-client-urls", clients)
                .with("--listen-peer-urls", peers, "--initial-advertise-peer-urls", peers)
                .with("--initial-cluster", "sandbox=" + peers)
                // A single member need not wait long to elect itself.
                .with("--heartbeat-interval=50", "--election-timeout=250")
                // etcd 3.4 starts on Arm only when told to.
                .environment(Map.of("ETCD_UNSUPPORTED_ARCH", "arm64"))
                .start();
    }

    private ChildProcess apiServer(Path home, Path state, ControlPlaneKeys keys, int port) {
        Path policy = home.resolve("audit-policy.yaml");
        List<String> audit = Files.exists(policy)
                ? List.of(
                        "--audit-policy-file=" + policy,
                        "--audit-log-path=" + home.resolve("audit.log"),
                        "--audit-log-maxsize=100000")
                : List.of();
        return launch("kube-apiserver", home, state)
                .with(audit.toArray())
                .with("--etcd-servers", "unix://" + ETCD_CLIENTS)
                .with("--bind-address", PortAllocator.LOOPBACK, "--secure-port", port)
                .with("--advertise-address", PortAllocator.LOOPBACK, "--endpoint-reconciler-type=none")
                .with("--cert-dir", keys.certificates(), "--token-auth-file", keys.tokens())
                .with("--authorization-mode=RBAC", "--anonymous-auth=false", "--profiling=false")
                .with("--service-account-key-file", keys.accountKey())
                .with("--service-account-signing-key-file", keys.accountKey())
                .with("--service-account-issuer=https://kubernetes.default.svc")
                .with("--service-cluster-ip-range=10.96.0.0/16")
                .with(API_SERVER_SETTINGS.stream()
                        .map(setting -> "--" + setting)
                        .toArray())
                // Ordinary clusters allow privileged pods. This one must too, so that tests see Steward's refusal
                // and not the server's.
                .with("--allow-privileged=true")
                .start();
    }

    private ChildProcess controllers(Path home, Path state, ControlPlaneKeys keys, Path kubeconfig) {
        return launch("kube-controller-manager", home, state)
                .with("--kubeconfig", kubeconfig, "--leader-elect=false", "--secure-port=0")
                .with("--service-account-private-key-file", keys.accountKey(), "--root-ca-file", keys.certificate())
                .with("--flex-volume-plugin-dir=volume-plugins")
                .with(CONTROLLER_SETTINGS.stream()
                        .map(setting -> "--" + setting)
                        .toArray())
                .start();
    }

    private ChildProcessBuilder launch(String program, Path home, Path state) {
        return new ChildProcessBuilder(program, state, home.resolve(program + ".log")).with(bin.resolve(program));
    }
}
