package dev.steward.updater.controller;

import dev.steward.runtime.store.ReconcileStateRepository;
import java.util.UUID;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;

public interface JujuControllerRepository extends ReconcileStateRepository<ControllerEntity> {
    /** Stores the state and returns 1. Returns 0 instead if a newer event has come, or another replica is the leader. */
    @Modifying
    @NativeQuery("""
            UPDATE controller SET progress = :progress WHERE id = :id AND watched = :version
            AND EXISTS (SELECT 1 FROM leader WHERE role = 'watcher' AND holder = :holder FOR SHARE)
            """)
    int updateStateIfLeader(String id, long version, UUID holder, String progress);
}
