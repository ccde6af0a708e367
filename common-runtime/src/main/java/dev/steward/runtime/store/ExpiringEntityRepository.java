package dev.steward.runtime.store;

import java.time.Instant;
import java.util.List;
import org.springframework.data.repository.NoRepositoryBean;

@NoRepositoryBean
public interface ExpiringEntityRepository<E extends ExpiringEntity<?, ?>> extends ReconcileStateRepository<E> {
    /** Returns rows whose retention has passed. It returns only ten, because each may take megabytes. */
    List<E> findTop10ByTouchedBefore(Instant time);
}
