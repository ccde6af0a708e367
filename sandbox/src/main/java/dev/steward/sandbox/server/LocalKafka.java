package dev.steward.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.host.SandboxException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.Feature;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;

/** Kafka inside this JVM. */
final class LocalKafka implements RestartableTestServer {
    private static final int NODE = 1;

    private final Path data;
    private final String bootstrap;
    private final String controller;
    private final Map<String, String> more;
    private @Nullable KafkaRaftServer server;

    LocalKafka(Path home, int port, Map<String, String> more) {
        this.more = more;
        this.data = home.resolve("data");
        this.bootstrap = PortAllocator.LOOPBACK + ":" + port;
        this.controller = PortAllocator.LOOPBACK + ":" + PortAllocator.allocate(home.resolve("controller-port"));
    }

    @Override
    public synchronized void start() {
        if (server != null) {
            return;
        }
        try {
            shieldedFromInterrupts(() -> {
                format();
                server = new KafkaRaftServer(KafkaConfig.fromProps(settings(), false), Time.SYSTEM);
                server.startup();
            });
        } catch (CompletionException e) {
            stop();
            throw new SandboxException("Kafka did not start: " + e.getMessage(), e);
        }
    }

    @Override
    public Path files() {
        return data;
    }

    @Override
    public synchronized void stop() {
        KafkaRaftServer running = server;
        server = null;
        if (running != null) {
            shieldedFromInterrupts(running::shutdown);
        }
    }

    @Override
    public void close() {
        stop();
    }

    /**
     * Runs the step on another thread. An interrupt would close the file that Kafka is using, and Kafka would take
     * that for a failed disk and halt the JVM.
     */
    private static void shieldedFromInterrupts(Runnable step) {
        CompletableFuture.runAsync(step, task -> Thread.ofPlatform().daemon().start(task))
                .join();
    }

    private void format() {
        if (Files.exists(data.resolve("meta.properties"))) {
            return;
        }
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setSupportedFeatures(Feature.PRODUCTION_FEATURES)
                    .setReleaseVersion(MetadataVersion.latestProduction())
                    .setClusterId(Uuid.randomUuid().toString())
                    .setNodeId(NODE)
                    .setControllerListenerName("CONTROLLER")
                    .setMetadataLogDirectory(data.toString())
                    .addDirectory(data.toString())
                    .run();
        } catch (Exception e) {
            throw new CompletionException(e);
        }
    }

    private Properties settings() {
        var settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", String.valueOf(NODE));
        settings.put("log.dirs", data.toString());
        settings.put("listeners", "PLAINTEXT://" + bootstrap + ",CONTROLLER://" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", NODE + "@" + controller);
        settings.putAll(KafkaBroker.SETTINGS);
        more.forEach((name, value) ->
                settings.merge(name, value, (own, given) -> name.equals("listeners") ? own + "," + given : given));
        return settings;
    }
}
