package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;
import static java.util.Objects.requireNonNull;

import dev.steward.runtime.store.AssignedIdEntityRepository;
import dev.steward.runtime.store.KeyedEntity;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Transient;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ReflectionUtils;

/**
 * A table of real entities. As with JPA, a transaction works on its own copies of the rows, so a row that a run has read
 * never changes afterwards. A query outside a transaction first lets the scheduler run something else.
 */
class InMemoryRepository<E extends KeyedEntity> implements AssignedIdEntityRepository<E> {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            var fields = new ArrayList<Field>();
            ReflectionUtils.doWithFields(type, fields::add, field -> !Modifier.isStatic(field.getModifiers()));
            fields.forEach(ReflectionUtils::makeAccessible);
            return fields;
        }
    };
    private static final Method POST_PERSIST = Stream.of(KeyedEntity.class.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(PostPersist.class))
            .peek(ReflectionUtils::makeAccessible)
            .findAny()
            .orElseThrow();

    final InMemoryDatabase database;
    private final Map<String, E> rows = new TreeMap<>();
    private final Map<String, E> inTransaction = new TreeMap<>();
    private Map<String, E> backup = Map.of();

    InMemoryRepository(InMemoryDatabase database) {
        this.database = database;
        database.add(this);
    }

    @Override
    public Optional<E> findById(String id) {
        database.simulation.yieldToScheduler();
        return Optional.ofNullable(load(id));
    }

    @Override
    public E getReferenceById(String id) {
        return requireNonNull(load(id));
    }

    @Override
    public <S extends E> S save(S row) {
        require(database.isInTransaction(), "Rows are saved only in a transaction", row.getId());
        inTransaction.put(row.getId(), row);
        return row;
    }

    @Override
    public List<E> findAmong(String[] ids) {
        database.simulation.yieldToScheduler();
        return Stream.of(ids).sorted().map(this::load).filter(Objects::nonNull).toList();
    }

    /** Queries the committed rows, in the order of their ids. */
    final Stream<E> select(Predicate<E> condition) {
        database.simulation.yieldToScheduler();
        return List.copyOf(committed()).stream().filter(condition).map(row -> load(row.getId()));
    }

    /** Returns the committed rows for a check, without yielding. */
    final Collection<E> committed() {
        return rows.values();
    }

    /** Returns a committed row for a check, without yielding. */
    final Optional<E> committed(String id) {
        return Optional.ofNullable(rows.get(id));
    }

    final void remove(E row) {
        rows.remove(row.getId());
        inTransaction.remove(row.getId());
    }

    final void commit() {
        for (E row : inTransaction.values()) {
            if (row.isNew()) {
                ReflectionUtils.invokeMethod(POST_PERSIST, row);
            }

            rows.put(row.getId(), row);
        }
        inTransaction.clear();
    }

    final void backUp() {
        backup = new TreeMap<>(rows);
    }

    /** Restores only the columns, so that each row is parsed from its JSON again. */
    final void restore() {
        rows.clear();
        backup.forEach((id, row) -> rows.put(id, copy(row, field -> !field.isAnnotationPresent(Transient.class))));
    }

    private E load(String id) {
        E row = rows.get(id);
        return database.isInTransaction()
                ? inTransaction.computeIfAbsent(id, _ -> row == null ? null : copy(row, _ -> true))
                : row;
    }

    private E copy(E row, Predicate<Field> isCopied) {
        @SuppressWarnings("unchecked")
        E copy = (E) BeanUtils.instantiateClass(row.getClass());
        for (Field field : FIELDS.get(row.getClass())) {
            if (isCopied.test(field)) {
                ReflectionUtils.setField(field, copy, ReflectionUtils.getField(field, row));
            }
        }
        return copy;
    }
}
