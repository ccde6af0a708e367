package dev.steward.runtime.testservice;

import dev.steward.runtime.store.AssignedIdEntityRepository;

interface StubRepository extends AssignedIdEntityRepository<StubEntity> {}
