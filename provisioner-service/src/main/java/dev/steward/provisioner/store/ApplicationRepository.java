package dev.steward.provisioner.store;

import dev.steward.runtime.store.KeyedRepository;
import java.util.Collection;
import java.util.List;

public interface ApplicationRepository extends KeyedRepository<ApplicationEntity> {
    List<ApplicationEntity> findByModelUuidIn(Collection<String> models);
}
