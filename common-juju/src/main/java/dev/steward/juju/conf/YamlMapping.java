package dev.steward.juju.conf;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML mapping whose values stay as they were written, so that a password such as {@code 0123} is never a number. */
final class YamlMapping {
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

    private YamlMapping(MappingNode mapping) throws InvalidAgentConfException {
        for (NodeTuple entry : mapping.getValue()) {
            int line = entry.getKeyNode().getStartMark().getLine() + 1;
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw new InvalidAgentConfException("the key on line " + line + " is not a word");
            }
            if (entries.put(key.getValue(), entry) != null) {
                throw new InvalidAgentConfException("the key on line " + line + " is given twice");
            }
        }
    }

    /** Parses the text. An error names only the position, because the parser's own message could quote a password. */
    static YamlMapping parse(String text) throws InvalidAgentConfException {
        try {
            if (new Yaml().compose(new StringReader(text)) instanceof MappingNode mapping) {
                return new YamlMapping(mapping);
            }
            throw new InvalidAgentConfException("it holds no keys and values");
        } catch (MarkedYAMLException e) {
            throw new InvalidAgentConfException(
                    "it is not valid YAML at line %d, column %d; look for a tab, or for a value that needs quotes"
                            .formatted(
                                    e.getProblemMark().getLine() + 1,
                                    e.getProblemMark().getColumn() + 1));
        } catch (YAMLException _) {
            throw new InvalidAgentConfException(
                    "it is not valid YAML: it has a control character, or is nested too deeply");
        }
    }

    /** Returns the value as text, which is empty if the key is absent or null. */
    String text(String key) throws InvalidAgentConfException {
        return switch (value(key)) {
            case null -> "";
            case ScalarNode scalar -> scalar.getValue();
            default -> throw new InvalidAgentConfException(key + " must be a single value");
        };
    }

    /** Returns the text under a key of the mapping {@code section}. */
    String text(String section, String key) throws InvalidAgentConfException {
        return switch (value(section)) {
            case null -> "";
            case MappingNode mapping -> new YamlMapping(mapping).text(key);
            default -> throw new InvalidAgentConfException(section + " must hold keys and values");
        };
    }

    void set(String key, String text) {
        put(key, scalar(text));
    }

    void set(String key, List<String> texts) {
        put(
                key,
                new SequenceNode(
                        Tag.SEQ, texts.stream().map(YamlMapping::scalar).toList(), FlowStyle.BLOCK));
    }

    String render() {
        var options = new DumperOptions();
        options.setSplitLines(false);
        var out = new StringWriter();
        new Yaml(options).serialize(new MappingNode(Tag.MAP, List.copyOf(entries.values()), FlowStyle.BLOCK), out);
        // SnakeYAML writes 0123 as !!int '0123', which this undoes.
        return out.toString().replaceAll("!!(?:int|float) '(0[0-9_]+)'", "$1");
    }

    private @Nullable Node value(String key) {
        NodeTuple entry = entries.get(key);
        return entry == null || entry.getValueNode().getTag().equals(Tag.NULL) ? null : entry.getValueNode();
    }

    private void put(String key, Node value) {
        entries.put(key, new NodeTuple(scalar(key), value));
    }

    private static Node scalar(String text) {
        return new ScalarNode(Tag.STR, text, null, null, text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN);
    }
}
