package dev.steward.system.support;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import dev.steward.sandbox.server.TestServerProvider;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * Servers that only one test class uses. The test starts and stops the four services on them, each with a heap of
 * 256 MB.
 */
public final class DedicatedSandbox implements AutoCloseable {
    public static final List<String> SCHEMAS = Stream.of(StewardService.values())
            .map(service -> service.toString().replace('-', '_'))
            .toList();

    public final KafkaBroker kafka;
    public final PostgresServer postgres;
    public final RunningKubernetesCluster cluster;
    public final List<ServiceReplica> replicas = new ArrayList<>();

    public DedicatedSandbox(String name) {
        Path dir = Path.of("target", "sandboxes", name).toAbsolutePath();
        OwnerOnlyFiles.delete(dir);
        cluster = TestServerProvider.LOCAL
                .clusters(_ -> {})
                .choose(Optional.empty())
                .open(dir.resolve("kubernetes"));
        kafka = KafkaBroker.start(dir.resolve("kafka"));
        postgres = PostgresServer.start(dir.resolve("postgres"));
    }

    public void start(String... settings) {
        for (StewardService service : StewardService.values()) {
            replicas.add(launch(service, settings));
        }
        replicas.forEach(ServiceReplica::awaitReady);
    }

    /** Starts a replica, which the caller must stop. */
    public ServiceReplica launch(StewardService service, String... settings) {
        return ServiceReplica.start(
                service,
                kafka.bootstrap(),
                postgres.url(),
                Stream.concat(Stream.of("-Xmx256m", "-Dkubeconfig=" + cluster.kubeconfig()), Stream.of(settings))
                        .toArray(String[]::new));
    }

    public void stop() {
        replicas.parallelStream().forEach(ServiceReplica::close);
        replicas.clear();
    }

    /** Waits until all input is stored, and the work queues and outboxes have had nothing to do for two seconds. */
    public void awaitIdle() throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.bootstrap()))) {
            for (StewardService service : StewardService.values()) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> admin
                                .listConsumerGroupOffsets("steward." + service)
                                .partitionsToOffsetAndMetadata()
                                .get()
                                .entrySet()
                                .stream()
                                .filter(read -> !read.getKey().topic().matches(".*(internal|reports).*"))
                                .allMatch(read -> read.getValue().offset() == end(admin, read.getKey())));
            }
        }
        String busy = SCHEMAS.stream()
                .map("SELECT 1 FROM %s.work WHERE due_at <= now() UNION ALL SELECT 1 FROM %<s.outbox"::formatted)
                .collect(joining(" UNION ALL "));
        await().atMost(Duration.ofMinutes(1))
                .during(Duration.ofSeconds(2))
                .until(() -> query(busy).isEmpty());
    }

    /** Runs the statement, and returns the first column of its rows. */
    public List<String> query(String sql) throws SQLException {
        return SqlStatements.run(postgres.url(), sql);
    }

    public RawKafkaTestClient topics() {
        return new RawKafkaTestClient(kafka.bootstrap());
    }

    @Override
    public void close() {
        replicas.forEach(replica -> replica.process().kill());
        cluster.close();
        kafka.close();
        postgres.close();
    }

    private static long end(Admin admin, TopicPartition partition) {
        return admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .offset();
    }
}
