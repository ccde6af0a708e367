package dev.steward.minion.migration;

import dev.steward.runtime.store.ExpiringRepository;

public interface MigrationRepository extends ExpiringRepository<MigrationEntity> {}
