package dev.steward.runtime.observability;

import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.BackgroundWorkerStatus;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Serves {@code /actuator/workers}, which lists this replica's parts and the keys of all replicas that are running,
 * failing or locked.
 */
@Endpoint(id = "workers")
public class WorkersEndpoint {
    private static final int LISTED = 500;

    /** The keys are absent while the database cannot be read. */
    record View(
            List<BackgroundWorkerStatus.Snapshot> workers,
            @Nullable List<Key> running,
            @Nullable List<Key> failing,
            @Nullable List<ModelMigrationLockTable.Locked> locked) {}

    /**
     * A key in the work queue.
     *
     * @param holder the replica that runs it, or that ran it last
     * @param attempts the runs in a row that have failed
     */
    record Key(
            String key,
            @Nullable String holder,
            int attempts,
            @Nullable String lastError,
            @Nullable OffsetDateTime nextTry) {}

    private final BackgroundWorkerRegistry workers;
    private final ModelMigrationLockTable locks;
    private final JdbcClient jdbc;

    WorkersEndpoint(BackgroundWorkerRegistry workers, ModelMigrationLockTable locks, JdbcClient jdbc) {
        this.workers = workers;
        this.locks = locks;
        this.jdbc = jdbc;
    }

    @ReadOperation
    public Object view() {
        try {
            return new View(workers.snapshots(), keys(true), keys(false), locks.held(LISTED));
        } catch (DataAccessException _) {
            return new View(workers.snapshots(), null, null, null);
        }
    }

    private List<Key> keys(boolean running) {
        return jdbc.sql("""
                SELECT rtrim(subject || '/' || item, '/') AS key, holder, failures AS attempts, last_error,
                       CASE WHEN NOT :running THEN due_at END AS next_try
                FROM work WHERE coalesce(lease_until > now(), false) = :running AND (:running OR failures > 0)
                ORDER BY failures DESC, subject, item LIMIT :listed
                """)
                .param("running", running)
                .param("listed", LISTED)
                .query(new DataClassRowMapper<>(Key.class))
                .list();
    }
}
