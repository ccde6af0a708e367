package dev.steward.sandbox.server;

import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs PostgreSQL as a child process. {@code dir} holds its data, and must already hold the file {@code password}. */
final class LocalPostgres implements RestartableTestServer {
    private final PostgresBinaries programs;
    private final Path dir;
    private final int port;
    private final BooleanSupplier isReady;
    private @Nullable ChildProcess process;

    LocalPostgres(PostgresBinaries programs, Path dir, int port, BooleanSupplier isReady) {
        this.programs = programs;
        this.dir = dir;
        this.port = port;
        this.isReady = isReady;
    }

    @Override
    public synchronized void start() {
        if (process != null && process.isAlive()) {
            return;
        }
        if (!Files.exists(files())) {
            initialise();
        }
        ChildProcess starting = programs.launch("postgres", dir)
                .with("-D", files(), "-h", PortAllocator.LOOPBACK, "-p", port, "--unix_socket_directories=")
                .with(PostgresServer.SETTINGS.toArray())
                // SIGINT asks for PostgreSQL's fast shutdown, which does not wait for clients to disconnect.
                .whenAbandoned("INT")
                .start();
        process = starting;
        try {
            starting.awaitReady(isReady);
        } catch (RuntimeException e) {
            stop();
            throw e;
        }
    }

    @Override
    public synchronized void stop() {
        if (process != null) {
            process.abandon();
            process = null;
        }
    }

    @Override
    public Path files() {
        return dir.resolve("data");
    }

    @Override
    public void close() {
        stop();
    }

    /**
     * Runs initdb in a temporary folder and then renames it, so that an interrupted run is never taken for a
     * database.
     */
    private void initialise() {
        Path temporary = dir.resolve("data.draft");
        OwnerOnlyFiles.delete(temporary);
        programs.launch("initdb", dir)
                .with("--pgdata", temporary.getFileName(), "--username", PostgresServer.USER, "--pwfile", "password")
                .with("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync", "--no-instructions")
                .start()
                .awaitSuccess();
        try {
            Files.move(temporary, files());
        } catch (IOException e) {
            throw SandboxException.couldNot("create " + files(), e);
        }
    }
}
