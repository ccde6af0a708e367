package dev.steward.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.host.Cache;
import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.Ports;
import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL server with durable commits, behind a random password. */
public final class PostgresServer implements AutoCloseable {
    private static final String USER = "steward";
    private static final String DATABASE = "steward";
    private static final String DUPLICATE_DATABASE = "42P04";

    private final PostgresPrograms programs;
    private final Path dir;
    private final int port;
    private final String password;
    private @Nullable ChildProcess process;

    private PostgresServer(PostgresPrograms programs, Path dir, int port, String password) {
        this.programs = programs;
        this.dir = dir;
        this.port = port;
        this.password = password;
    }

    /** Returns once the server answers. It carries on with the data in {@code dir}, and on its port if that is free. */
    public static PostgresServer start(Path dir) {
        Path home = PrivateFiles.directory(dir);
        var server = new PostgresServer(
                PostgresPrograms.from(Cache.ofUser()),
                home,
                Ports.keep(home.resolve("port")),
                PrivateFiles.secret(home.resolve("password")));
        server.start();
        return server;
    }

    /** Starts a stopped server again, with the same port and data. */
    public synchronized void start() {
        if (process != null && process.isAlive()) {
            return;
        }
        Path data = dir.resolve("data");
        if (!Files.exists(data)) {
            initialise(data);
        }
        ChildProcess starting = programs.launch("postgres", dir)
                .with("-D", data, "-h", Ports.LOOPBACK, "-p", port)
                .with("--unix_socket_directories=", "--max_connections=300")
                .with("--fsync=on", "--synchronous_commit=on")
                // The fast shutdown, which does not wait for clients to leave.
                .whenAbandoned("INT")
                .start();
        process = starting;
        try {
            starting.awaitReady(this::answers);
            createDatabase(DATABASE);
        } catch (RuntimeException e) {
            stop();
            throw e;
        }
    }

    /** The host and port, which unlike {@link #url()} are no secret. */
    public String address() {
        return Ports.LOOPBACK + ":" + port;
    }

    /** The JDBC URL of the database {@code steward}, with its credentials. Without {@code jdbc:}, psql takes it. */
    public String url() {
        return url(DATABASE);
    }

    /** Creates the database unless it exists, and returns its URL in the form of {@link #url()}. */
    public String createDatabase(String name) {
        if (name.isEmpty() || name.getBytes(UTF_8).length > 63) {
            throw new IllegalArgumentException("A database name has 1 to 63 bytes: " + name);
        }
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE \"" + name.replace("\"", "\"\"") + '"');
        } catch (SQLException e) {
            if (!DUPLICATE_DATABASE.equals(e.getSQLState())) {
                throw new SandboxException("Could not create the database " + name + ": " + e.getMessage(), e);
            }
        }
        return url(name);
    }

    /** Shuts down cleanly, cutting off any clients. */
    public synchronized void stop() {
        if (process != null) {
            process.abandon();
            process = null;
        }
    }

    @Override
    public void close() {
        stop();
    }

    private String url(String database) {
        return "jdbc:postgresql://%s/%s?user=%s&password=%s"
                .formatted(address(), URLEncoder.encode(database, UTF_8).replace("+", "%20"), USER, password);
    }

    /** Works under another name, so that an interrupted run is never taken for a database. */
    private void initialise(Path data) {
        Path draft = dir.resolve("data.draft");
        PrivateFiles.delete(draft);
        programs.launch("initdb", dir)
                .with("--pgdata", draft.getFileName(), "--username", USER, "--pwfile", "password")
                .with("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync", "--no-instructions")
                .start()
                .awaitSuccess();
        try {
            Files.move(draft, data);
        } catch (IOException e) {
            throw SandboxException.couldNot("create " + data, e);
        }
    }

    private boolean answers() {
        try (Connection connection = DriverManager.getConnection(url("postgres") + "&socketTimeout=10")) {
            return !connection.isClosed();
        } catch (SQLException notYet) {
            return false;
        }
    }
}
