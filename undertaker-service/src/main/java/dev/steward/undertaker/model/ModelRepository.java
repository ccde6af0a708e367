package dev.steward.undertaker.model;

import dev.steward.runtime.store.ExpiringEntityRepository;
import java.util.List;
import org.springframework.data.jpa.repository.Query;

public interface ModelRepository extends ExpiringEntityRepository<ModelEntity> {
    List<ModelEntity> findByControllerOrderById(String controller);

    @Query("select distinct m.id from ModelEntity m join m.volumes v where includes_value(?1, v)")
    List<String> findIdsByVolumes(String[] volumes);

    @Query("select v from ModelEntity m join m.volumes v")
    List<String> findAllVolumes();
}
