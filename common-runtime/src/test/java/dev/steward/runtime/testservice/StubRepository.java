package dev.steward.runtime.testservice;

import dev.steward.runtime.store.KeyedRepository;

interface StubRepository extends KeyedRepository<StubEntity> {}
