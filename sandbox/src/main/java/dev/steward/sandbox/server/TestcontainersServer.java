package dev.steward.sandbox.server;

import com.github.dockerjava.api.command.CopyArchiveFromContainerCmd;
import dev.steward.sandbox.host.ConditionPoller;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.testcontainers.containers.GenericContainer;

/**
 * A server in a container. It is stopped and started through Docker, because Testcontainers' stop removes the
 * container. Its port is fixed, because Docker would otherwise pick another at each start.
 */
final class TestcontainersServer implements RestartableTestServer {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final GenericContainer<?> container;
    private final String dataInside;
    private final Path copy;
    private final BooleanSupplier isReady;

    /** Wraps the container. {@code dataInside} is its data folder, whose last path element must be {@code data}. */
    TestcontainersServer(
            GenericContainer<?> container, int port, String dataInside, Path home, BooleanSupplier isReady) {
        container.setPortBindings(
                List.of(port + ":" + container.getExposedPorts().getFirst()));
        this.container = container;
        this.dataInside = dataInside;
        this.copy = home.resolve("data");
        this.isReady = isReady;
    }

    static void launch(GenericContainer<?> container) {
        try {
            container.withStartupTimeout(START_LIMIT).start();
        } catch (RuntimeException e) {
            throw new SandboxException(
                    "Docker could not start a %s (%s)."
                            .formatted(container.getClass().getSimpleName(), ExceptionUtils.getRootCauseMessage(e)),
                    e);
        }
    }

    @Override
    public synchronized void start() {
        if (container.getContainerId() == null) {
            launch(container);
        } else if (!container.isRunning()) {
            container
                    .getDockerClient()
                    .startContainerCmd(container.getContainerId())
                    .exec();
        }
        if (!ConditionPoller.until(START_LIMIT, isReady)) {
            throw new SandboxException(container.getDockerImageName() + " started, but does not answer.");
        }
    }

    /** Stops the container. Kafka runs under a shell that passes on no signal, so it is killed after the timeout. */
    @Override
    public synchronized void stop() {
        if (container.isRunning()) {
            container
                    .getDockerClient()
                    .stopContainerCmd(container.getContainerId())
                    .withTimeout(2)
                    .exec();
        }
    }

    /** Copies the files out of the container, because they belong to the container's user. */
    @Override
    public synchronized Path files() {
        OwnerOnlyFiles.delete(copy);
        try (CopyArchiveFromContainerCmd request = container
                        .getDockerClient()
                        .copyArchiveFromContainerCmd(container.getContainerId(), dataInside);
                var archive = new TarArchiveInputStream(request.exec())) {
            for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Path file = copy.resolveSibling(entry.getName()).normalize();
                if (entry.isFile() && file.startsWith(copy)) {
                    Files.createDirectories(file.getParent());
                    Files.copy(archive, file);
                }
            }
            return copy;
        } catch (IOException e) {
            throw SandboxException.couldNot("copy " + dataInside + " out of its container", e);
        }
    }

    @Override
    public synchronized void close() {
        container.stop();
    }
}
