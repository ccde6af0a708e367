package dev.steward.system;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedRecord;
import dev.steward.client.TopicReader;
import dev.steward.events.Topic;
import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.server.Cluster;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.sandbox.server.ServerSource;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Servers that only one test class uses. The test starts and stops the four services on them, each with a heap of
 * 256 MB.
 */
final class OwnSuite implements AutoCloseable {
    static final List<String> SCHEMAS = Stream.of(SuiteService.values())
            .map(service -> service.toString().replace('-', '_'))
            .toList();

    final KafkaBroker kafka;
    final PostgresServer postgres;
    final Cluster cluster;
    final List<Replica> replicas = new ArrayList<>();

    OwnSuite(String name) {
        Path dir = Path.of("target", "sandboxes", name).toAbsolutePath();
        PrivateFiles.delete(dir);
        cluster = ServerSource.LOCAL.clusters(_ -> {}).choose(Optional.empty()).open(dir.resolve("kubernetes"));
        kafka = KafkaBroker.start(dir.resolve("kafka"));
        postgres = PostgresServer.start(dir.resolve("postgres"));
    }

    void start(String... settings) {
        for (SuiteService service : SuiteService.values()) {
            replicas.add(launch(service, settings));
        }
        replicas.forEach(Replica::awaitReady);
    }

    /** Starts a replica, which the caller must stop. */
    Replica launch(SuiteService service, String... settings) {
        return Replica.start(
                service,
                kafka.bootstrap(),
                postgres.url(),
                Stream.concat(Stream.of("-Xmx256m", "-Dkubeconfig=" + cluster.kubeconfig()), Stream.of(settings))
                        .toArray(String[]::new));
    }

    void stop() {
        replicas.parallelStream().forEach(Replica::close);
        replicas.clear();
    }

    /** Waits until all input is stored, and the work queues and outboxes have had nothing to do for two seconds. */
    void awaitIdle() throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.bootstrap()))) {
            for (SuiteService service : SuiteService.values()) {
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
    List<String> query(String sql) throws SQLException {
        return SqlStatements.run(postgres.url(), sql);
    }

    KafkaTopics topics() {
        return new KafkaTopics(kafka.bootstrap());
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
