package dev.steward.system.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Specification;
import dev.steward.provisioner.ProvisionerProperties;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;

/** Checks that the generators of {@link RouteIndependenceIT} cover every field of the specification and every default kind. */
class SpecGeneratorCoverageTest {
    private static final List<Specification> GENERATED = LongStream.range(0, 100)
            .mapToObj(ApplicationSpecUpdateSequence::of)
            .flatMap(route -> Stream.concat(route.earlier().stream(), Stream.of(route.last())))
            .map(generated -> generated.specification(30000))
            .toList();

    private final Map<String, Set<Object>> values = new HashMap<>();

    @Test
    void everyFieldOfTheSpecificationTakesSeveralValues() throws ReflectiveOperationException {
        collect(GENERATED);

        assertThat(fieldsOf(Specification.class))
                .contains("Port.nodePort", "SecretKey.key")
                .filteredOn(field -> values.getOrDefault(field, Set.of()).size() < 2)
                .as("the fields that no generator varies")
                .isEmpty();
    }

    @Test
    void everyDefaultKindIsGeneratedAndCompared() {
        List<String> allowed = new Binder(List.of())
                .bindOrCreate("steward.provisioner", ProvisionerProperties.class)
                .allowedKinds();

        assertThat(GENERATED)
                .flatMap(Specification::objects)
                .map(KubernetesObject::kind)
                .containsAll(allowed);
        assertThat(ModelKubernetesObjectsSnapshot.KINDS.keySet()).containsAll(allowed);
    }

    private void collect(Object value) throws ReflectiveOperationException {
        if (value instanceof Collection<?> items) {
            for (Object item : items) {
                collect(item);
            }
        } else if (value instanceof Map<?, ?> entries) {
            collect(entries.values());
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Object field = component.getAccessor().invoke(value);
                values.computeIfAbsent(nameOf(component), _ -> new HashSet<>()).add(field);
                collect(field);
            }
        }
    }

    private static Stream<String> fieldsOf(Type type) {
        return switch (type) {
            case ParameterizedType container ->
                Stream.of(container.getActualTypeArguments()).flatMap(SpecGeneratorCoverageTest::fieldsOf);
            case Class<?> holder
            when holder.isRecord() ->
                Stream.of(holder.getRecordComponents())
                        .flatMap(component ->
                                Stream.concat(Stream.of(nameOf(component)), fieldsOf(component.getGenericType())));
            default -> Stream.empty();
        };
    }

    private static String nameOf(RecordComponent component) {
        return component.getDeclaringRecord().getSimpleName() + "." + component.getName();
    }
}
