package dev.steward.sandbox.server;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.host.SandboxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.testcontainers.kafka.KafkaContainer;

/** A real single-node Kafka broker. It supports transactions, and does not create topics automatically. */
public final class KafkaBroker implements AutoCloseable {
    static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("auto.create.topics.enable", "false"),
            Map.entry("offsets.topic.replication.factor", "1"),
            Map.entry("offsets.topic.num.partitions", "2"),
            Map.entry("transaction.state.log.replication.factor", "1"),
            Map.entry("transaction.state.log.min.isr", "1"),
            Map.entry("transaction.state.log.num.partitions", "2"),
            Map.entry("share.coordinator.state.topic.replication.factor", "1"),
            Map.entry("share.coordinator.state.topic.min.isr", "1"),
            Map.entry("group.initial.rebalance.delay.ms", "0"),
            Map.entry("group.min.session.timeout.ms", "1000"),
            Map.entry("broker.heartbeat.interval.ms", "250"),
            Map.entry("log.cleaner.dedupe.buffer.size", String.valueOf(8 << 20)));

    private static final String IMAGE = "apache/kafka:4.4.0";
    private static final String IMAGE_DATA = "/var/lib/kafka/data";

    private final String bootstrap;
    private final RestartableTestServer server;

    private KafkaBroker(int port, RestartableTestServer server) {
        this.bootstrap = PortAllocator.LOOPBACK + ":" + port;
        this.server = server;
    }

    /** Starts a broker inside this JVM. It reuses the data in {@code dir}, and its earlier port if that is free. */
    public static KafkaBroker start(Path dir) {
        return start(dir, Map.of());
    }

    /** Starts a broker with further settings. Any {@code listeners} among them are added to the broker's own. */
    public static KafkaBroker start(Path dir, Map<String, String> more) {
        if (dir.toAbsolutePath().toString().contains(",")) {
            throw new SandboxException("Kafka cannot keep its data in a path with a comma: " + dir.toAbsolutePath());
        }
        Path home = OwnerOnlyFiles.directory(dir);
        int port = PortAllocator.allocate(home.resolve("port"));
        return started(port, new LocalKafka(home, port, more));
    }

    static KafkaBroker startContainer(Path dir) {
        Path home = OwnerOnlyFiles.directory(dir);
        int port = PortAllocator.allocate(home.resolve("port"));
        var container = new KafkaContainer(IMAGE).withEnv("KAFKA_LOG_DIRS", IMAGE_DATA);
        SETTINGS.forEach((name, value) ->
                container.addEnv("KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        return started(port, new TestcontainersServer(container, port, IMAGE_DATA, home, () -> isReady(port)));
    }

    /** Starts a stopped broker again, with the same port and data. */
    public void start() {
        server.start();
    }

    public String bootstrap() {
        return bootstrap;
    }

    /** Returns the folder that holds the log segments as they are now. */
    public Path files() {
        return server.files();
    }

    public void stop() {
        server.stop();
    }

    @Override
    public void close() {
        server.close();
    }

    private static KafkaBroker started(int port, RestartableTestServer server) {
        return CloseableStack.closeOnFailure(resources -> {
            resources.add(server);
            server.start();
            return new KafkaBroker(port, server);
        });
    }

    private static boolean isReady(int port) {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", PortAllocator.LOOPBACK + ":" + port))) {
            return !admin.describeCluster(new DescribeClusterOptions().timeoutMs(5_000))
                    .nodes()
                    .get()
                    .isEmpty();
        } catch (ExecutionException notYet) {
            return false;
        } catch (InterruptedException e) {
            throw SandboxException.interrupted(e);
        }
    }
}
