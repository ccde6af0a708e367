package dev.steward.provisioner.application.render;

import dev.steward.events.spec.JsonView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Kubernetes expands {@code $(NAME)} only if that variable comes earlier in the container's list. */
final class EnvVarOrder {
    /** {@code $$} stands for a dollar sign, and begins no reference. */
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^$)]+)\\)");

    private record Visit(int variable, Iterator<String> references) {}

    private EnvVarOrder() {}

    /** Moves each variable before the first that uses it. A list that is in such an order already stays as it is. */
    static List<?> definedBeforeUse(List<?> variables) {
        var positions = new HashMap<String, Integer>();
        for (int i = 0; i < variables.size(); i++) {
            positions.putIfAbsent(new JsonView(variables.get(i)).text("name").orElse(""), i);
        }
        var ordered = new ArrayList<Object>();
        var seen = new BitSet();
        var open = new ArrayDeque<Visit>();
        IntConsumer enter = variable -> {
            if (!seen.get(variable)) {
                seen.set(variable);
                open.push(new Visit(variable, references(variables.get(variable))));
            }
        };
        for (int next = 0; next < variables.size(); next++) {
            enter.accept(next);
            while (!open.isEmpty()) {
                Visit visit = open.element();
                if (visit.references().hasNext()) {
                    enter.accept(positions.getOrDefault(visit.references().next(), visit.variable()));
                } else {
                    ordered.add(variables.get(open.pop().variable()));
                }
            }
        }
        return ordered;
    }

    private static Iterator<String> references(Object variable) {
        return REFERENCE
                .matcher(new JsonView(variable).text("value").orElse(""))
                .results()
                .flatMap(match -> Stream.ofNullable(match.group(1)))
                .iterator();
    }
}
