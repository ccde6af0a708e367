package dev.steward.runtime.loop;

import java.time.Duration;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * A role that one replica holds at a time, by a lease in PostgreSQL. A holder can be deposed at any moment without
 * knowing it, so whatever it writes must be fenced as well. For use by one thread.
 */
public final class LeaderElection {
    private static final Logger log = LoggerFactory.getLogger(LeaderElection.class);

    private final JdbcClient jdbc;
    private final String role;
    private final Duration lease;
    private final UUID holder = UUID.randomUUID();
    private boolean held;
    private long renewedAt;

    /** The role's row in the {@code leader} table comes from a migration. */
    public LeaderElection(JdbcClient jdbc, String role, Duration lease) {
        this.jdbc = jdbc;
        this.role = role;
        this.lease = lease;
    }

    /** This replica's mark in the {@code leader} table, for fencing statements. */
    public UUID holder() {
        return holder;
    }

    /** Takes the role if it is free, renews it if it is ours, and tells whether it is ours now. */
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
