package dev.steward.runtime.loop;

import java.time.Duration;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Elects one replica for a role, by a lease in PostgreSQL. The leader can lose the role at any moment without knowing
 * it, so its writes must be fenced as well. It is not thread-safe.
 */
public final class LeaderElection {
    private static final Logger log = LoggerFactory.getLogger(LeaderElection.class);

    private final JdbcClient jdbc;
    private final String role;
    private final Duration lease;
    private final UUID holder = UUID.randomUUID();
    private boolean held;
    private long renewedAt;

    /** The role needs a row in the {@code leader} table, which a migration inserts. */
    public LeaderElection(JdbcClient jdbc, String role, Duration lease) {
        this.jdbc = jdbc;
        this.role = role;
        this.lease = lease;
    }

    /** Returns this replica's id in the {@code leader} table, with which SQL statements can be fenced. */
    public UUID holder() {
        return holder;
    }

    /**
     * Takes the role if it is free, or renews this replica's lease. Returns whether this replica holds the role now.
     */
    public boolean hold() {
        long now = System.nanoTime();
        if (held && now - renewedAt < lease.toNanos() / 3) {
            return true;
        }
        held = jdbc.sql("""
                        UPDATE leader SET holder = :holder, lease_until = now() + :millis * interval '1 ms'
                        WHERE role = :role AND (holder = :holder OR holder IS NULL OR lease_until < now())
                        """)
                        .param("holder", holder)
                        .param("millis", lease.toMillis())
                        .param("role", role)
                        .update()
                == 1;
        renewedAt = now;
        return held;
    }

    /** Lets another replica take over without waiting for the lease to end. */
    public void resign() {
        try {
            jdbc.sql("UPDATE leader SET holder = NULL WHERE role = ? AND holder = ?")
                    .params(role, holder)
                    .update();
        } catch (DataAccessException e) {
            log.warn("The role {} stays taken until its lease ends: {}", role, e.getMessage());
        }
    }
}
