package dev.steward.runtime.observability;

import dev.steward.events.Message;
import dev.steward.events.internal.ModelMigrationLock;
import java.util.List;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Stores the migration locks that this service has read or raised, for {@link WorkersEndpoint}. */
public class ModelMigrationLockTable {
    record Locked(String model, long epoch) {}

    private final JdbcClient jdbc;

    ModelMigrationLockTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Stores the message in the caller's transaction if it is a {@link ModelMigrationLock}, and ignores any other. */
    public void note(Message message) {
        if (message instanceof ModelMigrationLock lock) {
            jdbc.sql("""
                    INSERT INTO model_lock (subject, sequence, epoch, locked) VALUES (?, ?, ?, ?)
                    ON CONFLICT (subject) DO UPDATE SET (sequence, epoch, locked) = (excluded.sequence, excluded.epoch, excluded.locked)
                    WHERE model_lock.sequence <= excluded.sequence
                    """)
                    .params(lock.key(), lock.sequence(), lock.epoch(), lock.locked())
                    .update();
        }
    }

    List<Locked> held(int limit) {
        return jdbc.sql("SELECT subject AS model, epoch FROM model_lock WHERE locked ORDER BY subject LIMIT ?")
                .param(limit)
                .query(new DataClassRowMapper<>(Locked.class))
                .list();
    }
}
