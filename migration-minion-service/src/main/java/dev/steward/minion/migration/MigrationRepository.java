package dev.steward.minion.migration;

import dev.steward.runtime.store.ExpiringEntityRepository;

public interface MigrationRepository extends ExpiringEntityRepository<MigrationEntity> {}
