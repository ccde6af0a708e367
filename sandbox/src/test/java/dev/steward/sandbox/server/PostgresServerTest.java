package dev.steward.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerTest {
    @Test
    void isVersion17WithDurableCommits() throws SQLException {
        String url = SharedServers.postgres().url();

        assertThat(query(url, "SHOW server_version")).startsWith("17.");
        assertThat(query(url, "SHOW fsync")).isEqualTo("on");
        assertThat(query(url, "SHOW synchronous_commit")).isEqualTo("on");
        assertThat(query(url, "SHOW max_connections")).isEqualTo("300");
        assertThat(query(url, "SELECT current_database()")).isEqualTo("steward");
    }

    @Test
    void needsItsPassword() {
        String url = SharedServers.postgres().url() + "wrong";

        assertThatThrownBy(() -> query(url, "SELECT 1")).hasMessageContaining("password authentication failed");
    }

    @Test
    void aDatabaseNameWithSpecialCharactersIsQuoted() throws SQLException {
        String name = "Odd \"name\"; a/b?c";

        assertThat(query(SharedServers.postgres().createDatabase(name), "SELECT current_database()"))
                .isEqualTo(name);
    }

    @Test
    void keepsItsLoopbackAddressAndDataAndDoesNotWaitForClientsToStop(@TempDir Path parent) throws Exception {
        Path dir = parent.resolve("it's a folder");
        Files.createDirectories(dir.resolve("data.draft/left-by-an-interrupted-run"));
        String url;
        try (var server = PostgresServer.start(dir);
                var client = DriverManager.getConnection(server.url());
                var statement = client.createStatement()) {
            url = server.url();
            assertThat(query(url, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
            statement.execute("CREATE TABLE words AS SELECT 'kept' AS word");
            server.stop();
            assertThat(dir.resolve("postgres.log")).content().contains("database system is shut down");
            assertThatThrownBy(() -> query(url, "SELECT 1")).isInstanceOf(SQLException.class);
            server.start();
            assertThat(query(url, "SELECT word FROM words")).isEqualTo("kept");
        }
        try (var server = PostgresServer.start(dir)) {
            assertThat(server.url()).isEqualTo(url);
            assertThat(query(url, "SELECT word FROM words")).isEqualTo("kept");
        }
    }

    private static String query(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement();
                var rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
