package dev.steward.runtime.store;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.repository.NoRepositoryBean;

/** A repository that an inbox can use a batch at a time. */
@NoRepositoryBean
public interface KeyedRepository<E extends KeyedEntity> extends JpaRepository<E, String> {
    /** The rows by id, from one query. Those that were missing are new, and are stored once they are saved. */
    default Map<String, E> findOrCreate(Stream<String> ids, Function<String, E> create) {
        Set<String> wanted = ids.collect(toSet());
        var rows = new HashMap<String, E>();
        findAllById(wanted).forEach(row -> rows.put(row.getId(), row));
        wanted.forEach(id -> rows.computeIfAbsent(id, create));
        return rows;
    }
}
