package dev.steward.minion.store;

import dev.steward.runtime.store.KeyedRepository;

public interface ModelRepository extends KeyedRepository<ModelEntity> {}
