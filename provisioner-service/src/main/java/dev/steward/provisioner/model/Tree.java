package dev.steward.provisioner.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A place in free-form JSON. A list stands for each of its items, so that no shape hides a field. */
record Tree(Object value) {
    /** All that lies at the end of these fields. */
    Stream<Tree> at(String... path) {
        Stream<Tree> found = items();
        for (String field : path) {
            found = found.flatMap(tree ->
                            tree.value instanceof Map<?, ?> map ? Stream.ofNullable(map.get(field)) : Stream.empty())
                    .flatMap(child -> new Tree(child).items());
        }
        return found;
    }

    Optional<String> text(String field) {
        return at(field).map(tree -> tree.value.toString()).findFirst();
    }

    boolean isSet(String... path) {
        return at(path).anyMatch(tree -> tree.value.toString().equalsIgnoreCase("true"));
    }

    Stream<String> fieldsAt(String... path) {
        return at(path).flatMap(tree -> tree.value instanceof Map<?, ?> map ? map.keySet().stream() : Stream.empty())
                .map(String::valueOf);
    }

    /** Of a pod template. */
    Stream<Tree> containers() {
        return Stream.of("containers", "initContainers", "ephemeralContainers").flatMap(list -> at("spec", list));
    }

    private Stream<Tree> items() {
        return value instanceof List<?> list ? list.stream().flatMap(item -> new Tree(item).items()) : Stream.of(this);
    }
}
