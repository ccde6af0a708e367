package dev.steward.cli.file;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.Require;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads one Kubernetes document to the values that kubectl would send. */
final class ManifestReader {
    private final YamlDocument source;
    private final List<ParsedCliInput> items = new ArrayList<>();
    private int values;
    private long characters;

    private ManifestReader(YamlDocument source) {
        this.source = source;
    }

    /**
     * Returns the node's manifests and notices, or a fault. A YAML list or a {@code kind: List} is replaced by its
     * items.
     */
    static List<ParsedCliInput> read(YamlDocument source, Node node) {
        var reader = new ManifestReader(source);
        var lines = new YamlLineNumberIndex(source.line(node));
        try {
            reader.add(reader.value(node, lines, 0), lines);
            return reader.items;
        } catch (InvalidEventException e) {
            return List.of(new ParsedCliInput.Fault(
                    source.file() + ":" + lines.at(e.field()).line(), String.valueOf(e.getMessage())));
        }
    }

    private void add(@Nullable Object value, YamlLineNumberIndex lines) {
        var object = new KubernetesObject(new JsonView(value).fields());
        if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                add(list.get(i), lines.at("[" + i + "]"));
            }
        } else if (object.kind().equals("List")
                || (object.kind().endsWith("List") && object.name().isEmpty())) {
            add(object.at("items").value(), lines.at("items"));
        } else if (value instanceof Map<?, ?>) {
            items.add(new ParsedManifest(source.file(), lines, object));
        } else if (value != null) {
            items.add(new ParsedCliInput.Fault(
                    source.file() + ":" + lines.line(), "expected a Kubernetes object with apiVersion and kind here"));
        }
    }

    private @Nullable Object value(Node node, YamlLineNumberIndex lines, int depth) {
        count(node);
        Require.that(depth <= EventLimits.NESTING, "", "is nested more than " + EventLimits.NESTING + " levels deep");
        return switch (node) {
            case MappingNode mapping -> fields(mapping, lines, depth);
            case SequenceNode sequence -> list(sequence, lines, depth);
            default -> YamlScalarResolver.value((ScalarNode) node);
        };
    }

    private Map<String, Object> fields(MappingNode mapping, YamlLineNumberIndex lines, int depth) {
        var winners = new LinkedHashMap<String, YamlMergeKeys.Member>();
        for (YamlMergeKeys.Member member : YamlMergeKeys.KUBECTL.members(mapping)) {
            if (!(member.key() instanceof ScalarNode key)) {
                throw new InvalidEventException("has a key that is not text. " + InputFolderWalker.TEMPLATE_ADVICE);
            }
            characters += key.getValue().length();
            String name = YamlScalarResolver.key(key);
            YamlMergeKeys.Member winner = winners.putIfAbsent(name, member);
            if (winner != null && winner.owner().equals(member.owner())) {
                noteRepeat(name, winner, lines, depth);
            }
        }
        var fields = new LinkedHashMap<String, Object>();
        winners.reversed().forEach((name, member) -> {
            YamlLineNumberIndex at = lines.add(name, source.line(member.key()));
            Object value = within(name, () -> value(member.value(), at, depth + 1));
            if (value != null) {
                fields.put(name, value);
            }
        });
        return fields;
    }

    /**
     * Adds a notice for a repeated key, which is common in charts. A repeated {@code kind} is a fault, because it means
     * two documents without a separator, and kubectl would lose the first.
     */
    private void noteRepeat(String name, YamlMergeKeys.Member last, YamlLineNumberIndex lines, int depth) {
        int line = source.line(last.key());
        if (depth == 0 && name.equals("kind")) {
            lines.add(name, line);
            throw new InvalidEventException(name, "is given twice; put a line --- between documents");
        }
        count(last.key());
        items.add(new ParsedCliInput.Notice(
                source.file() + ":" + line,
                SafeText.quoted(name) + " is given twice. The last one counts, as in kubectl."));
    }

    private List<Object> list(SequenceNode sequence, YamlLineNumberIndex lines, int depth) {
        var list = new ArrayList<Object>();
        for (Node item : sequence.getValue()) {
            String step = "[" + list.size() + "]";
            YamlLineNumberIndex at = lines.add(step, source.line(item));
            Object value = within(step, () -> value(item, at, depth + 1));
            if (value == null) {
                throw new InvalidEventException(step, "is empty; remove the item, or write \"\" for an empty text");
            }
            list.add(value);
        }
        return list;
    }

    /** Counts the node, and throws once no event could hold the result. YAML aliases can expand without limit. */
    private void count(Node node) {
        values++;
        characters += node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        if (values > EventLimits.VALUES || characters > EventLimits.EVENT_BYTES) {
            throw new InvalidEventException("here the document outgrows an event, whose limits are "
                    + EventLimits.EVENT_BYTES + " bytes and " + EventLimits.VALUES + " values");
        }
    }

    private static @Nullable Object within(String step, Supplier<@Nullable Object> reading) {
        try {
            return reading.get();
        } catch (InvalidEventException e) {
            throw e.under(step);
        }
    }
}
