package dev.steward.provisioner.store;

import dev.steward.runtime.store.KeyedRepository;
import dev.steward.runtime.work.WorkKey;
import java.util.Collection;
import java.util.List;
import org.springframework.data.jpa.repository.Query;

public interface ApplicationRepository extends KeyedRepository<ApplicationEntity> {
    @Query("select new dev.steward.runtime.work.WorkKey(modelUuid, name) from ApplicationEntity where modelUuid in ?1")
    List<WorkKey> findKeysIn(Collection<String> models);

    @Query("select new dev.steward.runtime.work.WorkKey(modelUuid, name) from ApplicationEntity where not finished")
    List<WorkKey> findUnfinished();

    @Query("select name from ApplicationEntity where modelUuid = ?1 and deployed")
    List<String> findDeployedIn(String model);
}
