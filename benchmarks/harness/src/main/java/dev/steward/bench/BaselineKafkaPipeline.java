package dev.steward.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The floor of the events benchmark. One thread reads a poll from Kafka, commits two rows for each event, and sends
 * the reports, using only the plain Kafka and JDBC clients.
 */
final class BaselineKafkaPipeline implements AutoCloseable {

    private final Thread thread;
    private volatile boolean closed;

    BaselineKafkaPipeline(String kafka, String database) {
        thread = Thread.ofPlatform().daemon().start(() -> run(kafka, database));
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        thread.join();
    }

    private void run(String kafka, String database) {
        try (var connection = DriverManager.getConnection(database + "&reWriteBatchedInserts=true");
                var schema = connection.createStatement();
                var consumer = new KafkaConsumer<>(
                        Map.<String, Object>of(
                                "bootstrap.servers",
                                kafka,
                                "group.id",
                                "floor",
                                "auto.offset.reset",
                                "earliest",
                                "enable.auto.commit",
                                false,
                                "max.poll.records",
                                2000),
                        new StringDeserializer(),
                        new StringDeserializer());
                var producer = new KafkaProducer<>(
                        Map.<String, Object>of("bootstrap.servers", kafka, "batch.size", 131072),
                        new StringSerializer(),
                        new StringSerializer())) {
            schema.execute(
                    "CREATE TABLE model (id text PRIMARY KEY, version bigint, event text); CREATE TABLE report (id text PRIMARY KEY, value text)");
            connection.setAutoCommit(false);
            consumer.subscribe(List.of("floor.models"));
            while (!closed) {
                ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(250));
                if (!records.isEmpty()) {
                    for (var report : store(records, connection)) {
                        var _ = producer.send(report);
                    }
                    producer.flush();
                    consumer.commitAsync();
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<ProducerRecord<String, String>> store(
            ConsumerRecords<String, String> records, Connection connection) throws SQLException {
        var reports = new ArrayList<ProducerRecord<String, String>>();
        try (var models = connection.prepareStatement("INSERT INTO model VALUES (?, ?, ?) ON CONFLICT DO NOTHING");
                var reportRows =
                        connection.prepareStatement("INSERT INTO report VALUES (?, ?) ON CONFLICT DO NOTHING")) {
            for (var record : records) {
                JsonNode data = JsonMapper.shared().readTree(record.value()).path("data");
                String uuid = data.path("modelUuid").asString();
                long version = data.path("version").asLong();
                String report = """
            {"specversion":"1.0","id":"%s","source":"/floor","type":"steward.model.status","time":"%s","data":{"sequence":1,\
            "observed":{"created":%d},"modelUuid":"%s","name":"%s","status":"waiting","reason":"NoNamespace","message":"Waiting for the namespace"}}""".formatted(
                                UUID.randomUUID(),
                                Instant.now(),
                                version,
                                uuid,
                                data.path("name").asString());
                models.setString(1, uuid);
                models.setLong(2, version);
                models.setString(3, record.value());
                models.addBatch();
                reportRows.setString(1, uuid);
                reportRows.setString(2, report);
                reportRows.addBatch();
                reports.add(new ProducerRecord<>("floor.model-reports", uuid, report));
            }
            models.executeBatch();
            reportRows.executeBatch();
        }
        connection.commit();
        return reports;
    }
}
