package dev.steward.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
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

    private final JdbcClient jdbc;

    OutboxTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The key's next sequence, or nothing if its content is unchanged. Keeps the key locked until the commit. */
    Optional<Long> nextSequence(String topic, String key, String content, long atLeast) {
        return jdbc.sql("""
                INSERT INTO published (topic, key, digest, sequence) VALUES (?, ?, sha256(?), ?)
                ON CONFLICT (topic, key) DO UPDATE
                SET digest = excluded.digest, sequence = greatest(published.sequence + 1, excluded.sequence)
                WHERE published.digest <> excluded.digest
                RETURNING sequence
                """)
                .params(topic, key, content.getBytes(UTF_8), atLeast)
                .query(Long.class)
                .optional();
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

    void insert(String stream, ProducerRecord<byte[], byte[]> record) {
        Header[] headers = record.headers().toArray();
        var namesAndValues = new byte[2 * headers.length][];
        for (int i = 0; i < headers.length; i++) {
            namesAndValues[2 * i] = headers[i].key().getBytes(UTF_8);
            namesAndValues[2 * i + 1] = headers[i].value();
        }
        jdbc.sql("INSERT INTO outbox (topic, stream, key, value, headers) VALUES (?, ?, ?::bytea, ?::bytea, ?)")
                .param(record.topic())
                .param(stream)
                .param(record.key())
                .param(record.value())
                .param(namesAndValues)
                .update();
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
