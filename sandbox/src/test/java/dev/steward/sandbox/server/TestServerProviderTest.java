package dev.steward.sandbox.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests what other tests rely on, with the servers that {@code -Dsteward.testcontainers} chooses. */
@Tag("slow")
class TestServerProviderTest {
    private final TestServerProvider source = TestServerProvider.ofTests();
    private final String word = UUID.randomUUID().toString();

    @Test
    void kafkaComesBackFromAnOutageWithItsAddressAndRecords(@TempDir Path dir) throws Exception {
        try (KafkaBroker broker = source.kafka(dir);
                var admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrap()))) {
            admin.createTopics(List.of(new NewTopic("words", 1, (short) 1)))
                    .all()
                    .get();
            assertThat(append(broker, word)).isZero();

            broker.stop();
            assertThatThrownBy(admin.listTopics(new ListTopicsOptions().timeoutMs(500))
                            .names()::get)
                    .hasCauseInstanceOf(TimeoutException.class);
            broker.start();

            assertThat(append(broker, "next")).isOne();
            assertThat(holdsTheWord(broker.files())).isTrue();
        }
    }

    @Test
    void postgresComesBackFromAnOutageWithItsAddressAndRows(@TempDir Path dir) throws Exception {
        try (PostgresServer server = source.postgres(dir)) {
            execute(server, "CREATE TABLE words AS SELECT '" + word + "' AS word");

            server.stop();
            assertThatThrownBy(() -> execute(server, "SELECT 1")).isInstanceOf(SQLException.class);
            server.start();

            assertThat(execute(server, "DELETE FROM words")).isOne();
            assertThat(holdsTheWord(server.files())).isTrue();
        }
    }

    private static long append(KafkaBroker broker, String text) throws Exception {
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.bootstrap()), new StringSerializer(), new StringSerializer())) {
            return producer.send(new ProducerRecord<>("words", text)).get().offset();
        }
    }

    private static int execute(PostgresServer server, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(server.url());
                var statement = connection.createStatement()) {
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }

    private boolean holdsTheWord(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(word)) {
                    return true;
                }
            }
            return false;
        }
    }
}
