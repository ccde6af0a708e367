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
import org.springframework.stereotype.Component;

/** The SQL of the outbox. Rows are found by being there, never by a cursor, so a late commit is not skipped. */
@Component
class OutboxTable {
    static final String RELAY_ROLE = "relay";
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_BYTES = 4 << 20;

    /** The records of one key, which keep their order. */
    record Stream(String topic, String key) {}

    private final JdbcClient jdbc;

    OutboxTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The next sequence of each key whose content has changed. Keeps the keys locked until the commit. */
    Map<Stream, Long> nextSequences(Map<Stream, String> contents, long atLeast) {
        var sequences = new HashMap<Stream, Long>();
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
                .param(contents.keySet().stream().map(Stream::topic).toArray(String[]::new))
                .param(contents.keySet().stream().map(Stream::key).toArray(String[]::new))
                .param(contents.values().stream()
                        .map(content -> content.getBytes(UTF_8))
                        .toArray(byte[][]::new))
                .query(row -> {
                    sequences.put(new Stream(row.getString("topic"), row.getString("key")), row.getLong("sequence"));
                });
        return sequences;
    }

    void forget(Stream stream) {
        jdbc.sql("DELETE FROM published WHERE topic = ? AND key = ?")
                .params(stream.topic(), stream.key())
                .update();
    }

    /** If no relay was known to hold the lease that late, forgets what was said on these topics, and returns its keys. */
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

    /** Each record under the key of its stream. */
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

    /** The oldest rows, without those that are held back or stand behind one that is. None for a deposed relay. */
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
     * Deletes nothing for a deposed relay: its successor may have resent only the first of these rows so far, and would
     * otherwise leave an older report last.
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
