package dev.steward.updater.store;

import dev.steward.runtime.store.KeyedRepository;
import java.util.Set;
import java.util.UUID;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;

public interface ControllerRepository extends KeyedRepository<ControllerEntity> {
    /** A controller to watch, and the version of the event that says how. */
    record Watched(String id, long version) {}

    @Query("SELECT id, watched FROM ControllerEntity WHERE watched > 0")
    Set<Watched> findWatched();

    /** Changes nothing, and returns 0, once the event is superseded or this replica is deposed. */
    @Modifying
    @NativeQuery("""
            UPDATE controller SET progress = :progress WHERE id = :id AND watched = :version
            AND EXISTS (SELECT 1 FROM leader WHERE role = 'watcher' AND holder = :holder FOR SHARE)
            """)
    int advanceFenced(String id, long version, UUID holder, String progress);
}
