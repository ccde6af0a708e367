package dev.steward.runtime.work;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.runtime.settings.RuntimeProperties;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The SQL of the queue. A row exists only while its key is due, running or waiting for a timer. */
@Component
class WorkQueueTable {
    /** When the key of a lease runs again. The error is empty unless the run failed. */
    record NextRun(WorkQueueLease lease, Duration delay, int failures, String error) {}

    /** A key's wake counter, and whether an urgent wake has come since its lease began. */
    record Wakes(long count, boolean urgent) {}

    private final JdbcClient jdbc;
    private final long leaseMillis;
    private final int share;
    private final String replica = ManagementFactory.getRuntimeMXBean().getName();

    WorkQueueTable(JdbcClient jdbc, RuntimeProperties properties) {
        this.jdbc = jdbc;
        this.leaseMillis = properties.lease().toMillis();
        this.share = properties.work().runnersPerSubject();
    }

    /** Makes the keys due. All callers lock the rows in the same order, so two transactions cannot deadlock. */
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

    /** Stores the trace that each key's runs continue for the next hour. An empty value deletes the stored trace. */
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
     * Leases the keys that have been due longest. It skips the items of a subject that already has its share of this
     * replica's runners. A subject's own key is never skipped, because its run tells the items to stop.
     */
    List<WorkQueueLease> acquire(int limit, List<WorkKey> running) {
        return jdbc.sql("""
                WITH running AS (SELECT subject, count(*) AS runs FROM unnest(:running::text[]) AS subject GROUP BY 1),
                due AS MATERIALIZED (
                    SELECT ctid, subject, item, due_at FROM work
                    WHERE due_at <= now() AND (token IS NULL OR lease_until < now())
                      AND (item = '' OR subject NOT IN (SELECT subject FROM running WHERE runs >= :share))
                    ORDER BY due_at LIMIT :limit FOR UPDATE SKIP LOCKED),
                placed AS (
                    SELECT ctid, item, coalesce(runs, 0) + row_number() OVER (PARTITION BY subject ORDER BY due_at) AS place
                    FROM due LEFT JOIN running USING (subject))
                UPDATE work SET token = nextval('work_token'), lease_until = now() + :lease * interval '1 ms', urgent = false,
                        holder = :holder
                WHERE ctid = ANY (ARRAY(SELECT ctid FROM placed WHERE item = '' OR place <= :share))
                RETURNING work.subject, work.item, token, wakes, failures,
                        (SELECT traceparent FROM work_trace t WHERE (t.subject, t.item) = (work.subject, work.item)
                         AND noted_at > now() - interval '1 hour') AS traceparent
                """)
                .param("running", running.stream().map(WorkKey::subject).toArray(String[]::new))
                .param("share", share)
                .param("holder", replica)
                .param("limit", limit)
                .param("lease", leaseMillis)
                .query((row, _) -> new WorkQueueLease(
                        new WorkKey(row.getString("subject"), row.getString("item")),
                        row.getLong("token"),
                        row.getLong("wakes"),
                        row.getInt("failures"),
                        row.getString("traceparent")))
                .list();
    }

    /**
     * Extends the leases that have not ended, and returns their tokens. A lease that has ended stays ended, because
     * {@link #hasRunsBefore} may have relied on that. A row that is locked just now is left for the next time.
     */
    Set<Long> renew(List<WorkQueueLease> leases) {
        var renewed = new HashSet<Long>();
        if (!leases.isEmpty()) {
            jdbc.sql("""
                WITH live AS MATERIALIZED (
                    SELECT token FROM work WHERE token = ANY (?::bigint[]) AND lease_until > now() FOR UPDATE SKIP LOCKED)
                UPDATE work SET lease_until = now() + ? * interval '1 ms'
                FROM live WHERE work.token = live.token RETURNING work.token
                """).param(tokens(leases.stream())).param(leaseMillis).query(row -> {
                renewed.add(row.getLong("token"));
            });
        }
        return renewed;
    }

    /** Returns, by token, how the keys of these leases have been woken. */
    Map<Long, Wakes> wakes(List<WorkQueueLease> leases) {
        var wakes = new HashMap<Long, Wakes>();
        if (!leases.isEmpty()) {
            jdbc.sql("SELECT token, wakes, urgent FROM work WHERE token = ANY (?::bigint[])")
                    .param(tokens(leases.stream()))
                    .query(row -> {
                        wakes.put(row.getLong("token"), new Wakes(row.getLong("wakes"), row.getBoolean("urgent")));
                    });
        }
        return wakes;
    }

    /**
     * Locks the rows of the leases that have not ended, and returns their wake counters. The query orders by an
     * expression so that PostgreSQL does not walk the whole primary key.
     */
    Map<WorkQueueLease, Long> fence(List<WorkQueueLease> leases) {
        Map<Long, WorkQueueLease> byToken = leases.stream().collect(toMap(WorkQueueLease::token, lease -> lease));
        var wakes = new HashMap<WorkQueueLease, Long>();
        jdbc.sql("""
                        SELECT token, subject, item, wakes FROM work
                        WHERE token = ANY (?::bigint[]) AND lease_until > clock_timestamp()
                        ORDER BY subject || '', item FOR UPDATE
                        """).param(tokens(leases.stream())).query(row -> {
            WorkQueueLease lease = requireNonNull(byToken.get(row.getLong("token")));
            // A restored database gives out old tokens again.
            if (lease.key().equals(new WorkKey(row.getString("subject"), row.getString("item")))) {
                wakes.put(lease, row.getLong("wakes"));
            }
        });
        return wakes;
    }

    void schedule(List<NextRun> keys) {
        if (keys.isEmpty()) {
            return;
        }
        jdbc.sql("""
                        UPDATE work SET token = NULL, lease_until = NULL, due_at = now() + millis * interval '1 ms',
                                        failures = given.failures, last_error = nullif(error, '')
                        FROM unnest(?::bigint[], ?::bigint[], ?::integer[], ?::text[]) AS given (token, millis, failures, error)
                        WHERE work.token = given.token
                        """)
                .param(tokens(keys.stream().map(NextRun::lease)))
                .param(keys.stream().mapToLong(due -> due.delay().toMillis()).toArray())
                .param(keys.stream().mapToInt(NextRun::failures).toArray())
                .param(keys.stream().map(NextRun::error).toArray(String[]::new))
                .update();
    }

    void remove(List<WorkQueueLease> leases) {
        if (!leases.isEmpty()) {
            jdbc.sql("DELETE FROM work WHERE token = ANY (?::bigint[])")
                    .param(tokens(leases.stream()))
                    .update();
        }
    }

    void forgetOldTraces() {
        jdbc.sql("DELETE FROM work_trace WHERE noted_at < now() - interval '1 hour'")
                .update();
    }

    /** Returns a number that is higher than the token of every lease so far. */
    long nextToken() {
        return jdbc.sql("SELECT nextval('work_token')").query(Long.class).single();
    }

    boolean hasRunsBefore(long token, WorkKey except) {
        return jdbc.sql("""
                SELECT EXISTS (SELECT FROM work WHERE subject = ? AND item <> ? AND token < ? AND lease_until > now())
                """)
                .params(except.subject(), except.item(), token)
                .query(Boolean.class)
                .single();
    }

    private static long[] tokens(Stream<WorkQueueLease> leases) {
        return leases.mapToLong(WorkQueueLease::token).toArray();
    }
}
