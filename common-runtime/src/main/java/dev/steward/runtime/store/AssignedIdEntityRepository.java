package dev.steward.runtime.store;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.NoRepositoryBean;
import org.springframework.data.repository.Repository;

/** A repository from which an event handler can load the rows of a whole batch at once. */
@NoRepositoryBean
public interface AssignedIdEntityRepository<E extends KeyedEntity> extends Repository<E, String> {
    Optional<E> findById(String id);

    /** Returns a row that is known to exist, to be changed in the current transaction. */
    E getReferenceById(String id);

    <S extends E> S save(S row);

    /**
     * Returns the rows by id, from one query. It creates the missing ones, which are stored only once they are saved.
     */
    default Map<String, E> findOrCreate(Stream<String> ids, Function<String, E> create) {
        Set<String> wanted = ids.collect(toSet());
        Map<String, E> rows = findByIds(wanted);
        wanted.forEach(id -> rows.computeIfAbsent(id, create));
        return rows;
    }

    default Map<String, E> findByIds(Set<String> ids) {
        var rows = new HashMap<String, E>();
        if (!ids.isEmpty()) {
            findAmong(ids.toArray(String[]::new)).forEach(row -> rows.put(row.getId(), row));
        }
        return rows;
    }

    /**
     * Returns the rows with these ids. With an array, Hibernate and PostgreSQL prepare one statement for any number of
     * ids.
     */
    @Query("select e from #{#entityName} e where includes_value(?1, e.id)")
    List<E> findAmong(String[] ids);
}
