package dev.steward.undertaker.store;

import dev.steward.runtime.store.AgingRepository;
import java.util.List;

public interface ModelRepository extends AgingRepository<ModelEntity> {
    List<ModelEntity> findByControllerOrderById(String controller);
}
