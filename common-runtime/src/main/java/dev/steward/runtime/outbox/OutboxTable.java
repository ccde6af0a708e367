package dev.steward.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Holds the SQL of the outbox. The relay reads whichever rows exist and keeps no cursor, so it cannot skip a row whose
 * transaction commits late.
 */
class OutboxTable {
    static final String RELAY_ROLE = "relay";
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_BYTES = 4 << 20;

    /** A key on a topic. Its records are sent in order. */
    record TopicKey(String topic, String key) {}

    private final JdbcClient jdbc;

    OutboxTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns the next sequence of each key whose content has changed. The keys stay locked until the commit. */
    Map<TopicKey, Long> nextSequences(Map<TopicKey, String> contents, long atLeast) {
        var sequences = new HashMap<TopicKey, Long>();
        jdbc.sql("""
                        INSERT INTO published (topic, key, digest, sequence)
                        SELECT topic, key, sha256(content), ?
                        FROM unnest(?::text[], ?::text[], ?::bytea[]) AS given (topic, key, content) ORDER BY 1, 2
                        ON CONFLICT (topic, key) DO UPDATE
                        SET digest = excluded.digest, sequence = greatest(published.sequence + 1, excluded.sequence)
                        WHERE published.digest <> excluded.digest
                        RETURNING topic, key, sequence
                        """)
                .param(atLeast)
                .param(contents.keySet().stream().map(TopicKey::topic).toArray(String[]::new))
                .param(contents.keySet().stream().map(TopicKey::key).toArray(String[]::new))
                .param(contents.values().stream()
                        .map(content -> content.getBytes(UTF_8))
                        .toArray(byte[][]::new))
                .query(row -> {
                    sequences.put(new TopicKey(row.getString("topic"), row.getString("key")), row.getLong("sequence"));
                });
        return sequences;
    }

    void forget(TopicKey stream) {
        jdbc.sql("DELETE FROM published WHERE topic = ? AND key = ?")
                .params(stream.topic(), stream.key())
                .update();
    }

    /**
     * Forgets what was last published on these topics if their newest record is later than the relay's stored lease,
     * which means that the database was restored. Returns the keys that it forgot.
     */
    List<String> forgetIfBehind(Set<String> topics, Instant newestRecord) {
        return jdbc.sql("""
                UPDATE published SET digest = '' WHERE topic = ANY (?::text[])
                AND EXISTS (SELECT FROM leader WHERE role = ? AND lease_until < ?)
                RETURNING key
                """)
                .param(topics.toArray(String[]::new))
                .params(RELAY_ROLE, newestRecord.atOffset(ZoneOffset.UTC))
                .query((row, _) -> row.getString("key"))
                .list();
    }

    /** Inserts the records. The key of each entry names the stream within which its record keeps its order. */
    void insert(List<Map.Entry<String, ProducerRecord<byte[], byte[]>>> records) {
        var batch = jdbc.sql(
                        "INSERT INTO outbox (topic, stream, key, value, headers) VALUES (?, ?, ?::bytea, ?::bytea, ?)")
                .batch();
        for (var entry : records) {
            ProducerRecord<byte[], byte[]> record = entry.getValue();
            Header[] headers = record.headers().toArray();
            var namesAndValues = new byte[2 * headers.length][];
            for (int i = 0; i < headers.length; i++) {
                namesAndValues[2 * i] = headers[i].key().getBytes(UTF_8);
                namesAndValues[2 * i + 1] = headers[i].value();
            }
            batch.entry(Arrays.asList(record.topic(), entry.getKey(), record.key(), record.value(), namesAndValues));
        }
        batch.update();
    }

    /**
     * Returns the oldest rows, except those that are held back and the later rows of their streams. A deposed relay
     * gets none.
     */
    List<OutboxRow> next(UUID relay) {
        return jdbc.sql("""
                WITH ready AS (
                    SELECT * FROM outbox o
                    WHERE EXISTS (SELECT FROM leader WHERE role = ? AND holder = ?)
                      AND NOT EXISTS (SELECT FROM outbox held WHERE held.retry_at > now()
                                      AND (held.topic, held.stream) = (o.topic, o.stream) AND held.id <= o.id)
                    ORDER BY id LIMIT ?),
                sized AS (
                    SELECT *, sum(size) OVER (ORDER BY id) - size AS bytes_before
                    FROM ready, coalesce(length(key), 0) AS k, coalesce(length(value), 0) AS v,
                         LATERAL (SELECT k + v + pg_column_size(headers) AS size) AS total)
                SELECT id, failures, topic, key, value, headers FROM sized WHERE bytes_before < ? ORDER BY id
                """)
                .params(RELAY_ROLE, relay, BATCH_ROWS, BATCH_BYTES)
                .query((row, _) -> read(row))
                .list();
    }

    /**
     * Deletes the rows, unless the relay has been deposed. Its successor may have resent only the first of them so far,
     * and without the rest an older report would be the last on the topic.
     */
    void delete(List<OutboxRow> rows, UUID relay) {
        jdbc.sql("""
                DELETE FROM outbox WHERE id = ANY (?::bigint[])
                AND EXISTS (SELECT FROM leader WHERE role = ? AND holder = ? FOR SHARE)
                """)
                .param(rows.stream().map(OutboxRow::id).toArray(Long[]::new))
                .params(RELAY_ROLE, relay)
                .update();
    }

    void holdBack(List<OutboxRow> rows, Duration delay) {
        jdbc.sql("""
                UPDATE outbox SET failures = failures + 1, retry_at = now() + ? * interval '1 ms'
                WHERE id = ANY (?::bigint[])
                """)
                .param(delay.toMillis())
                .param(rows.stream().map(OutboxRow::id).toArray(Long[]::new))
                .update();
    }

    private static OutboxRow read(ResultSet row) throws SQLException {
        var record = new ProducerRecord<>(row.getString("topic"), row.getBytes("key"), row.getBytes("value"));
        var namesAndValues = (byte[][]) row.getArray("headers").getArray();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            record.headers().add(new String(namesAndValues[i], UTF_8), namesAndValues[i + 1]);
        }
        return new OutboxRow(row.getLong("id"), row.getInt("failures"), record);
    }
}
