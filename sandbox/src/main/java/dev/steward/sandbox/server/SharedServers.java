package dev.steward.sandbox.server;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Servers that all tests of a JVM share. Each starts on first use, and is stopped and deleted when the JVM exits.
 * Tests stay independent by using their own topics, databases and namespaces.
 */
public final class SharedServers {
    private static final TestServerProvider SOURCE = TestServerProvider.ofTests();
    private static final Shared<KafkaBroker> KAFKA = new Shared<>(SOURCE::kafka);
    private static final Shared<PostgresServer> POSTGRES = new Shared<>(SOURCE::postgres);
    private static final Shared<RunningKubernetesCluster> CLUSTER = new Shared<>(
            dir -> SOURCE.clusters(_ -> {}).choose(Optional.empty()).open(dir));

    private SharedServers() {}

    public static KafkaBroker kafka() {
        return KAFKA.get();
    }

    public static PostgresServer postgres() {
        return POSTGRES.get();
    }

    public static RunningKubernetesCluster cluster() {
        return CLUSTER.get();
    }

    private static final class Shared<T extends AutoCloseable> {
        private final Function<Path, T> start;
        private @Nullable T server;

        Shared(Function<Path, T> start) {
            this.start = start;
        }

        /** Tries twice, because another JVM can take a port between its choice and the server's start. */
        synchronized T get() {
            if (server == null) {
                try {
                    server = startInNewFolder();
                } catch (SandboxException e) {
                    LoggerFactory.getLogger(SharedServers.class).error("A server did not start. Trying once more.", e);
                    server = startInNewFolder();
                }
            }
            return server;
        }

        private T startInNewFolder() {
            return CloseableStack.closeOnFailure(resources -> {
                Path dir = temporaryFolder();
                resources.add(() -> OwnerOnlyFiles.delete(dir));
                T started = start.apply(dir);
                resources.add(started);
                Runtime.getRuntime().addShutdownHook(new Thread(resources::close));
                return started;
            });
        }

        private static Path temporaryFolder() {
            try {
                return Files.createTempDirectory("steward-");
            } catch (IOException e) {
                throw SandboxException.couldNot("create a temporary folder", e);
            }
        }
    }
}
