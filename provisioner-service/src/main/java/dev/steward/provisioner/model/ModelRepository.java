package dev.steward.provisioner.model;

import dev.steward.runtime.store.KeyedRepository;

public interface ModelRepository extends KeyedRepository<ModelEntity> {}
