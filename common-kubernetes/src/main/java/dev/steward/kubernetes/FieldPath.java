package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The path to a field of an object. It prints like {@code spec.template.spec.containers[web].image}. */
public record FieldPath(List<Step> steps) {
    static final FieldPath ROOT = new FieldPath(List.of());

    /**
     * A list item is identified by the first of these fields that it has. Other parties may add items to such a list.
     */
    private static final List<String> ITEM_KEYS = List.of("mountPath", "devicePath", "containerPort", "port", "name");

    public sealed interface Step {}

    public record Field(String name) implements Step {}

    /** An item of a list. */
    public record Item(JsonView value) implements Step {
        Optional<String> name() {
            return ITEM_KEYS.stream().flatMap(key -> value.text(key).stream()).findFirst();
        }

        /** Kubernetes identifies a port by its number and its protocol. Other items have no protocol. */
        Optional<String> key() {
            return name().map(name -> name + "/" + value.text("protocol").orElse("TCP"));
        }
    }

    public static FieldPath of(String... fields) {
        return new FieldPath(Stream.of(fields).<Step>map(Field::new).toList());
    }

    public boolean startsWith(FieldPath other) {
        return steps.size() >= other.steps.size()
                && steps.subList(0, other.steps.size()).equals(other.steps);
    }

    FieldPath then(Step last) {
        return new FieldPath(Stream.concat(steps.stream(), Stream.of(last)).toList());
    }

    FieldPath under(Step first) {
        return new FieldPath(Stream.concat(Stream.of(first), steps.stream()).toList());
    }

    FieldPath parent() {
        return new FieldPath(steps.subList(0, steps.size() - 1));
    }

    @Override
    public String toString() {
        var text = new StringBuilder();
        for (Step step : steps) {
            switch (step) {
                case Field(String name) ->
                    text.append(text.isEmpty() ? "" : ".").append(name);
                case Item item ->
                    text.append('[').append(item.name().orElse("")).append(']');
            }
        }
        return text.toString();
    }
}
