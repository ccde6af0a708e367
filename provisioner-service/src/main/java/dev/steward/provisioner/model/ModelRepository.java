package dev.steward.provisioner.model;

import dev.steward.runtime.store.ReconcileStateRepository;
import java.util.List;

public interface ModelRepository extends ReconcileStateRepository<ModelEntity> {
    List<ModelEntity> findTop200ByIdGreaterThanOrderById(String id);
}
