package dev.steward.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.InstalledBinariesCache;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.host.SandboxException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** A real PostgreSQL server with durable commits and a random password. */
public final class PostgresServer implements AutoCloseable {
    static final String USER = "steward";
    static final List<String> SETTINGS = List.of("--max_connections=300", "--fsync=on", "--synchronous_commit=on");

    private static final String IMAGE = "postgres:17";
    private static final String IMAGE_DATA = "/var/lib/postgresql/data";
    private static final String DATABASE = "steward";
    private static final String DUPLICATE_DATABASE = "42P04";

    private record Login(int port, String password) {
        static Login keptIn(Path home) {
            return new Login(
                    PortAllocator.allocate(home.resolve("port")), OwnerOnlyFiles.secret(home.resolve("password")));
        }

        String address() {
            return PortAllocator.LOOPBACK + ":" + port;
        }

        String url(String database) {
            return "jdbc:postgresql://%s/%s?user=%s&password=%s"
                    .formatted(address(), URLEncoder.encode(database, UTF_8).replace("+", "%20"), USER, password);
        }

        boolean works() {
            try (Connection connection = DriverManager.getConnection(url("postgres") + "&socketTimeout=10")) {
                return !connection.isClosed();
            } catch (SQLException notYet) {
                return false;
            }
        }
    }

    private final Login login;
    private final RestartableTestServer server;

    private PostgresServer(Login login, RestartableTestServer server) {
        this.login = login;
        this.server = server;
    }

    /** Starts a server on this machine. It reuses the data in {@code dir}, and its earlier port if that is free. */
    public static PostgresServer start(Path dir) {
        Path home = OwnerOnlyFiles.directory(dir);
        Login login = Login.keptIn(home);
        return started(
                login,
                new LocalPostgres(
                        PostgresBinaries.from(InstalledBinariesCache.ofUser()), home, login.port(), login::works));
    }

    static PostgresServer startContainer(Path dir) {
        Path home = OwnerOnlyFiles.directory(dir);
        Login login = Login.keptIn(home);
        var container = new PostgreSQLContainer(IMAGE)
                .withUsername(USER)
                .withPassword(login.password())
                .withDatabaseName(DATABASE)
                .withCommand(
                        Stream.concat(Stream.of("postgres"), SETTINGS.stream()).toArray(String[]::new));
        return started(login, new TestcontainersServer(container, login.port(), IMAGE_DATA, home, login::works));
    }

    /** Starts a stopped server again, with the same port and data. */
    public void start() {
        server.start();
    }

    /** Returns the host and port. Unlike {@link #url()}, they hold no secret. */
    public String address() {
        return login.address();
    }

    /**
     * Returns the JDBC URL of the database {@code steward}, with its credentials. psql accepts it without the prefix
     * {@code jdbc:}.
     */
    public String url() {
        return login.url(DATABASE);
    }

    /** Creates the database unless it exists, and returns its URL in the form of {@link #url()}. */
    public String createDatabase(String name) {
        if (name.isEmpty() || name.getBytes(UTF_8).length > 63) {
            throw new IllegalArgumentException("A database name has 1 to 63 bytes: " + name);
        }
        try (Connection connection = DriverManager.getConnection(login.url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE \"" + name.replace("\"", "\"\"") + '"');
        } catch (SQLException e) {
            if (!DUPLICATE_DATABASE.equals(e.getSQLState())) {
                throw new SandboxException("Could not create the database " + name + ": " + e.getMessage(), e);
            }
        }
        return login.url(name);
    }

    /** Returns the folder that holds the tables and the write-ahead log as they are now. */
    public Path files() {
        return server.files();
    }

    /** Shuts down cleanly, cutting off any clients. */
    public void stop() {
        server.stop();
    }

    @Override
    public void close() {
        server.close();
    }

    private static PostgresServer started(Login login, RestartableTestServer server) {
        return CloseableStack.closeOnFailure(resources -> {
            resources.add(server);
            server.start();
            var postgres = new PostgresServer(login, server);
            postgres.createDatabase(DATABASE);
            return postgres;
        });
    }
}
