package dev.steward.runtime.store;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.NoRepositoryBean;

/** A repository of rows that may be large. It asks for their size before it loads them. */
@NoRepositoryBean
public interface ReconcileStateRepository<E extends StateEntity<?, ?>> extends AssignedIdEntityRepository<E> {
    @Override
    default Map<String, E> findOrCreate(Stream<String> ids, Function<String, E> create) {
        Set<String> wanted = ids.collect(toSet());
        if (wanted.size() > 1) {
            TaskHeapLimit.take(measure(wanted.toArray(String[]::new)).toStore());
        }
        return AssignedIdEntityRepository.super.findOrCreate(wanted.stream(), create);
    }

    @Query("select new dev.steward.runtime.store.DatabaseRowHeapEstimate("
            + "coalesce(sum(octet_length(e.wanted)), 0), coalesce(sum(octet_length(e.progress)), 0))"
            + " from #{#entityName} e where includes_value(?1, e.id)")
    DatabaseRowHeapEstimate measure(String[] ids);

    @Query("select e from #{#entityName} e where includes_value(?1, e.id)"
            + " and octet_length(e.wanted) + octet_length(e.progress) <= 32768")
    List<E> findSmallAmong(String[] ids);
}
