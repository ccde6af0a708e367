package dev.steward.undertaker.store;

import dev.steward.runtime.store.KeyedRepository;
import java.util.List;

public interface ModelRepository extends KeyedRepository<ModelEntity> {
    List<ModelEntity> findByControllerOrderById(String controller);
}
