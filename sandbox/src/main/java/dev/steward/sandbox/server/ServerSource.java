package dev.steward.sandbox.server;

import java.nio.file.Path;
import java.util.function.Consumer;

/** Where Kafka, PostgreSQL and Kubernetes come from. */
public enum ServerSource {
    /** Programs on this machine, whose data outlasts them. */
    LOCAL,
    /** Testcontainers, whose data goes when they are closed. */
    CONTAINERS;

    /** The one switch of all tests: {@code -Dsteward.testcontainers}. */
    public static ServerSource ofTests() {
        return Boolean.getBoolean("steward.testcontainers") ? CONTAINERS : LOCAL;
    }

    public KafkaBroker kafka(Path dir) {
        return this == LOCAL ? KafkaBroker.start(dir) : KafkaBroker.startContainer(dir);
    }

    public PostgresServer postgres(Path dir) {
        return this == LOCAL ? PostgresServer.start(dir) : PostgresServer.startContainer(dir);
    }

    public ClusterChoice clusters(Consumer<String> progress) {
        return this == LOCAL ? ClusterChoice.onThisMachine(progress) : ClusterChoice.inDocker(progress);
    }
}
