package dev.steward.runtime.testservice;

import dev.steward.runtime.store.KeyedRepository;

interface ScaleRepository extends KeyedRepository<ScaleEntity> {}
