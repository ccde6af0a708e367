package dev.steward.runtime.scaler;

import dev.steward.runtime.store.KeyedRepository;

interface ScaleRepository extends KeyedRepository<ScaleEntity> {}
