package dev.steward.provisioner.model;

import dev.steward.runtime.store.StateRepository;
import java.util.List;

public interface ModelRepository extends StateRepository<ModelEntity> {
    List<ModelEntity> findTop200ByIdGreaterThanOrderById(String id);
}
