package dev.steward.bench;

import static java.util.Objects.requireNonNullElse;

import dev.steward.sandbox.host.ChildProcessBuilder;
import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.ConditionPoller;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import dev.steward.sandbox.server.TestServerProvider;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** Fresh servers that all contenders of one benchmark share, and the processes that run against them. */
final class BenchmarkTestbed implements AutoCloseable {
    final Path dir;
    final KafkaBroker kafka;
    final PostgresServer postgres;
    final RunningKubernetesCluster cluster;
    private final CloseableStack resources = new CloseableStack();
    private int launches;

    BenchmarkTestbed(String name) {
        dir = Path.of("target", "bench", name).toAbsolutePath();
        OwnerOnlyFiles.delete(dir);
        Path kubernetes = OwnerOnlyFiles.directory(dir.resolve("kubernetes"));
        if (name.equals("footprint")) {
            OwnerOnlyFiles.write(kubernetes.resolve("audit-policy.yaml"), FootprintBenchmark.AUDIT_POLICY);
        }
        cluster = register(TestServerProvider.LOCAL
                .clusters(System.out::println)
                .choose(Optional.empty())
                .open(kubernetes));
        kafka = register(KafkaBroker.start(dir.resolve("kafka")));
        postgres = register(PostgresServer.start(dir.resolve("postgres")));
    }

    <T extends AutoCloseable> T register(T resource) {
        resources.add(resource);
        return resource;
    }

    KubernetesClient kubernetes() {
        return cluster.client();
    }

    /**
     * Starts a JVM with the options of Steward's images, and the collector that a JVM picks in a small container.
     * {@code STEWARD_BENCH_OPTIONS} adds further options.
     */
    BenchmarkedJvmProcess launch(String name, int heapMebibytes, Map<String, String> environment, Object... arguments) {
        Path log = dir.resolve(name + "-" + ++launches + ".log");
        String options =
                requireNonNullElse(System.getenv("STEWARD_BENCH_OPTIONS"), "").replace("NAME", name);
        return register(new BenchmarkedJvmProcess(
                new ChildProcessBuilder(name, dir, log)
                        .with(
                                ExecutableFinder.java(),
                                "-XX:+UseSerialGC",
                                "-Xmx" + heapMebibytes + "m",
                                "-XX:+ExitOnOutOfMemoryError",
                                "-XX:TrimNativeHeapInterval=10000")
                        .with(arguments)
                        .environment(Map.of("KUBECONFIG", cluster.kubeconfig().toString(), "JDK_JAVA_OPTIONS", options))
                        .environment(environment)
                        .start(),
                log));
    }

    /** Starts a peer, which gets twice the heap of a service. */
    BenchmarkedJvmProcess launchPeer(String module, String main, Map<String, String> environment) {
        Path target = Path.of("benchmarks", module, "target").toAbsolutePath();
        return launch(
                module,
                512,
                environment,
                "-cp",
                target.resolve(module + ".jar") + ":" + target.resolve("lib") + "/*",
                main);
    }

    /** Waits until nobody has written to Kubernetes for a second and a half. */
    void awaitNoClusterWrites() throws InterruptedException {
        String before;
        do {
            before = revision();
            Thread.sleep(1500);
        } while (!revision().equals(before));
    }

    /** Waits until the provisioner's work queue is empty. For example, lifting a lock wakes every application. */
    void awaitIdleQueues() throws SQLException {
        while (count("steward", "provisioner.work") > 0) {
            ConditionPoller.pause();
        }
    }

    /** Vacuums and checkpoints now, so that PostgreSQL does not do so in the next contender's round. */
    void vacuumAndCheckpoint(String database) throws SQLException {
        execute(database, "VACUUM ANALYZE");
        execute(database, "CHECKPOINT");
    }

    void execute(String database, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(postgres.createDatabase(database));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    long count(String database, String table) throws SQLException {
        try (var connection = DriverManager.getConnection(postgres.createDatabase(database));
                var query = connection.createStatement();
                var rows = query.executeQuery("SELECT count(*) FROM " + table)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    @Override
    public void close() {
        resources.close();
    }

    private String revision() {
        return kubernetes()
                .nodes()
                .list(new ListOptionsBuilder().withLimit(1L).build())
                .getMetadata()
                .getResourceVersion();
    }
}
