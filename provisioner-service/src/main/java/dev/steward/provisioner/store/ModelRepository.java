package dev.steward.provisioner.store;

import dev.steward.runtime.store.KeyedRepository;

public interface ModelRepository extends KeyedRepository<ModelEntity> {}
