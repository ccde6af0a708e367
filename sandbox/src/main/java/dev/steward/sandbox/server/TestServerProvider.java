package dev.steward.sandbox.server;

import java.nio.file.Path;
import java.util.function.Consumer;

/** Where Kafka, PostgreSQL and Kubernetes come from. */
public enum TestServerProvider {
    /** The servers are programs on this machine, and their data stays when they stop. */
    LOCAL,
    /** The servers run in Testcontainers, and their data is deleted when they are closed. */
    CONTAINERS;

    /** Returns the source for tests, which {@code -Dsteward.testcontainers} switches to containers. */
    public static TestServerProvider ofTests() {
        return Boolean.getBoolean("steward.testcontainers") ? CONTAINERS : LOCAL;
    }

    public KafkaBroker kafka(Path dir) {
        return this == LOCAL ? KafkaBroker.start(dir) : KafkaBroker.startContainer(dir);
    }

    public PostgresServer postgres(Path dir) {
        return this == LOCAL ? PostgresServer.start(dir) : PostgresServer.startContainer(dir);
    }

    public ClusterProviderSelector clusters(Consumer<String> progress) {
        return this == LOCAL
                ? ClusterProviderSelector.onThisMachine(progress)
                : ClusterProviderSelector.inDocker(progress);
    }
}
