package dev.steward.runtime.work;

import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The SQL of the queue. A row exists only while its key is due, running or waiting for a timer. */
@Component
class WorkTable {
    private final JdbcClient jdbc;
    private final long leaseMillis;

    WorkTable(JdbcClient jdbc, RuntimeProperties properties) {
        this.jdbc = jdbc;
        this.leaseMillis = properties.lease().toMillis();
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

    List<Claim> claim(int limit, Set<String> skippedSubjects) {
        return jdbc.sql("""
                WITH due AS MATERIALIZED (
                    SELECT subject, item FROM work
                    WHERE due_at <= now() AND (token IS NULL OR lease_until < now()) AND subject <> ALL (?::text[])
                    ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED)
                UPDATE work SET token = nextval('work_token'), lease_until = now() + ? * interval '1 ms', urgent = false
                FROM due WHERE (work.subject, work.item) = (due.subject, due.item)
                RETURNING work.subject, work.item, token, wakes, failures
                """)
                .param(skippedSubjects.toArray(String[]::new))
                .param(limit)
                .param(leaseMillis)
                .query((row, _) -> new Claim(
                        new WorkKey(row.getString("subject"), row.getString("item")),
                        row.getLong("token"),
                        row.getLong("wakes"),
                        row.getInt("failures")))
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

    /** Locks the claim's row and returns its wake counter, or nothing if another claim has replaced this one. */
    Optional<Long> fence(Claim claim) {
        return jdbc.sql("SELECT wakes FROM work WHERE token = ? FOR UPDATE")
                .param(claim.token())
                .query(Long.class)
                .optional();
    }

    void schedule(Claim claim, Duration delay, int failures) {
        jdbc.sql("""
                UPDATE work SET token = NULL, lease_until = NULL, due_at = now() + ? * interval '1 ms', failures = ?
                WHERE token = ?
                """).params(delay.toMillis(), failures, claim.token()).update();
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
