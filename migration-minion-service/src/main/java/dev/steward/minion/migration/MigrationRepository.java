package dev.steward.minion.migration;

import dev.steward.runtime.store.AgingRepository;

public interface MigrationRepository extends AgingRepository<MigrationEntity> {}
