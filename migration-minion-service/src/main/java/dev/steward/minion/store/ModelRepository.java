package dev.steward.minion.store;

import dev.steward.runtime.store.AgingRepository;

public interface ModelRepository extends AgingRepository<ModelEntity> {}
