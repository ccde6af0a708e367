package dev.steward.runtime.store;

import java.time.Instant;
import java.util.List;
import org.springframework.data.repository.NoRepositoryBean;

@NoRepositoryBean
public interface AgingRepository<E extends AgingEntity<?, ?>> extends StateRepository<E> {
    List<E> findTop50ByTouchedBefore(Instant time);
}
