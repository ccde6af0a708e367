package dev.steward.updater.store;

import dev.steward.runtime.store.StateRepository;
import java.util.UUID;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;

public interface ControllerRepository extends StateRepository<ControllerEntity> {
    /** Changes nothing, and returns 0, once the event is superseded or this replica is deposed. */
    @Modifying
    @NativeQuery("""
            UPDATE controller SET progress = :progress WHERE id = :id AND watched = :version
            AND EXISTS (SELECT 1 FROM leader WHERE role = 'watcher' AND holder = :holder FOR SHARE)
            """)
    int advanceFenced(String id, long version, UUID holder, String progress);
}
