package dev.steward.runtime.work;

import dev.steward.runtime.settings.RuntimeProperties;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The SQL of the queue. A row exists only while its key is due, running or waiting for a timer. */
@Component
class WorkTable {
    private final JdbcClient jdbc;
    private final long leaseMillis;
    private final int share;
    private final String replica = ManagementFactory.getRuntimeMXBean().getName();

    WorkTable(JdbcClient jdbc, RuntimeProperties properties) {
        this.jdbc = jdbc;
        this.leaseMillis = properties.lease().toMillis();
        this.share = properties.work().runnersPerSubject();
    }

    /** Locks the rows in one order for all callers, so that two transactions do not deadlock. */
    void wake(Collection<WorkKey> keys, Set<WorkKey> urgent) {
        List<WorkKey> distinct = keys.stream().distinct().toList();
        jdbc.sql("""
                INSERT INTO work (subject, item, urgent)
                SELECT * FROM unnest(?::text[], ?::text[], ?::boolean[]) ORDER BY 1, 2
                ON CONFLICT (subject, item) DO UPDATE
                SET due_at = least(work.due_at, now()), wakes = work.wakes + 1, urgent = work.urgent OR excluded.urgent
                """)
                .param(distinct.stream().map(WorkKey::subject).toArray(String[]::new))
                .param(distinct.stream().map(WorkKey::item).toArray(String[]::new))
                .param(distinct.stream().map(urgent::contains).toArray(Boolean[]::new))
                .update();
    }

    /** Notes the trace that each key's runs continue for the next hour, or that there is none. */
    void trace(Map<WorkKey, Optional<String>> traces) {
        List<Map.Entry<WorkKey, Optional<String>>> entries = List.copyOf(traces.entrySet());
        jdbc.sql("""
                WITH given (subject, item, traceparent) AS (SELECT * FROM unnest(?::text[], ?::text[], ?::text[])),
                untraced AS (DELETE FROM work_trace WHERE (subject, item) IN (SELECT subject, item FROM given WHERE traceparent = ''))
                INSERT INTO work_trace (subject, item, traceparent) SELECT * FROM given WHERE traceparent <> ''
                ON CONFLICT (subject, item) DO UPDATE SET traceparent = excluded.traceparent, noted_at = now()
                """)
                .param(entries.stream().map(entry -> entry.getKey().subject()).toArray(String[]::new))
                .param(entries.stream().map(entry -> entry.getKey().item()).toArray(String[]::new))
                .param(entries.stream()
                        .map(entry -> entry.getValue().orElse(""))
                        .toArray(String[]::new))
                .update();
    }

    /**
     * Takes the keys that have been due longest, as far as their subjects' shares allow beside the keys that run here.
     * A subject's own key needs no share: it is what tells the others to stop.
     */
    List<Claim> claim(int limit, List<WorkKey> running) {
        return jdbc.sql("""
                WITH running AS (SELECT subject, count(*) AS runs FROM unnest(:running::text[]) AS subject GROUP BY 1),
                due AS MATERIALIZED (
                    SELECT subject, item, due_at FROM work
                    WHERE due_at <= now() AND (token IS NULL OR lease_until < now())
                      AND (item = '' OR subject NOT IN (SELECT subject FROM running WHERE runs >= :share))
                    ORDER BY due_at LIMIT :limit FOR UPDATE SKIP LOCKED),
                placed AS (
                    SELECT subject, item, coalesce(runs, 0) + row_number() OVER (PARTITION BY subject ORDER BY due_at) AS place
                    FROM due LEFT JOIN running USING (subject))
                UPDATE work SET token = nextval('work_token'), lease_until = now() + :lease * interval '1 ms', urgent = false,
                        holder = :holder
                FROM placed
                WHERE (work.subject, work.item) = (placed.subject, placed.item) AND (work.item = '' OR place <= :share)
                RETURNING work.subject, work.item, token, wakes, failures,
                        (SELECT traceparent FROM work_trace t WHERE (t.subject, t.item) = (work.subject, work.item)
                         AND noted_at > now() - interval '1 hour') AS traceparent
                """)
                .param("running", running.stream().map(WorkKey::subject).toArray(String[]::new))
                .param("share", share)
                .param("holder", replica)
                .param("limit", limit)
                .param("lease", leaseMillis)
                .query((row, _) -> new Claim(
                        new WorkKey(row.getString("subject"), row.getString("item")),
                        row.getLong("token"),
                        row.getLong("wakes"),
                        row.getInt("failures"),
                        row.getString("traceparent")))
                .list();
    }

    /**
     * Extends the leases that have not ended, and returns their tokens. One that ended stays ended, because
     * {@link #hasRunsBefore} may have counted on it. A row that is locked just now is left for the next time.
     */
    Set<Long> renew(Set<Long> tokens) {
        return tokensOf(jdbc.sql("""
                WITH live AS MATERIALIZED (
                    SELECT token FROM work WHERE token = ANY (?::bigint[]) AND lease_until > now() FOR UPDATE SKIP LOCKED)
                UPDATE work SET lease_until = now() + ? * interval '1 ms'
                FROM live WHERE work.token = live.token RETURNING work.token
                """).param(tokens.toArray(Long[]::new)).param(leaseMillis));
    }

    /** Those of the claims for whose key an urgent event has arrived since. */
    Set<Long> urgent(Set<Long> tokens) {
        return tokensOf(jdbc.sql("SELECT token FROM work WHERE token = ANY (?::bigint[]) AND urgent")
                .param(tokens.toArray(Long[]::new)));
    }

    /** Locks the claim's row and returns its wake counter, or nothing if its lease has ended. */
    Optional<Long> fence(Claim claim) {
        return jdbc.sql("""
                SELECT wakes FROM work
                WHERE subject = ? AND item = ? AND token = ? AND lease_until > clock_timestamp() FOR UPDATE
                """)
                .params(claim.key().subject(), claim.key().item(), claim.token())
                .query(Long.class)
                .optional();
    }

    void schedule(Claim claim, Duration delay, int failures, @Nullable String error) {
        jdbc.sql("""
                UPDATE work SET token = NULL, lease_until = NULL, due_at = now() + ? * interval '1 ms', failures = ?,
                    last_error = ?
                WHERE token = ?
                """)
                .params(delay.toMillis(), failures)
                .param(error)
                .param(claim.token())
                .update();
    }

    void remove(Claim claim) {
        jdbc.sql("DELETE FROM work WHERE token = ?").param(claim.token()).update();
    }

    /** A number above the token of every claim so far. */
    long mark() {
        return jdbc.sql("SELECT nextval('work_token')").query(Long.class).single();
    }

    boolean hasRunsBefore(long mark, WorkKey besides) {
        return jdbc.sql("""
                SELECT EXISTS (SELECT FROM work WHERE subject = ? AND item <> ? AND token < ? AND lease_until > now())
                """)
                .params(besides.subject(), besides.item(), mark)
                .query(Boolean.class)
                .single();
    }

    private static Set<Long> tokensOf(JdbcClient.StatementSpec statement) {
        var tokens = new HashSet<Long>();
        statement.query(row -> {
            tokens.add(row.getLong("token"));
        });
        return tokens;
    }
}
