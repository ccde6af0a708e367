package dev.steward.cli.file;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Json;
import dev.steward.events.input.Event;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/**
 * One YAML document, which is decoded by the services' own codec. Values keep their spelling, so {@code 1.10}, {@code
 * 0123} and {@code no} reach an environment variable as they were typed.
 */
final class YamlDocument {
    private static final Pattern JSON_NUMBER =
            Pattern.compile("-?(0|[1-9][0-9]{0,99})(\\.[0-9]{1,99})?([eE][-+]?[0-9]{1,9})?");
    private static final Pattern FILE_MODE = Pattern.compile("0o?([0-7]{1,4})");

    private final String file;
    private final int linesBefore;
    private final Node root;
    private final Map<String, Node> fields = new LinkedHashMap<>();
    private final Map<String, Integer> lines = new HashMap<>();

    YamlDocument(String file, int linesBefore, Node root) {
        this.file = file;
        this.linesBefore = linesBefore;
        this.root = root;
    }

    /**
     * Returns whether this is a Kubernetes object. One without {@code apiVersion} counts too, so that the fault can say
     * so.
     */
    boolean isManifest() {
        return peek("apiVersion").isPresent()
                || (!hasDefinitionKind()
                        && (peek("metadata").isPresent() || peek("items").isPresent()));
    }

    boolean isDefinition() {
        return hasDefinitionKind() && !isManifest();
    }

    /** Reads the whole document as kubectl would. */
    List<ParsedCliInput> manifests() {
        return ManifestReader.read(this, root);
    }

    /** Reads the top-level fields. Call this before any method that takes the name of a field. */
    void open() {
        if (!(root instanceof MappingNode mapping)) {
            throw new InvalidEventException("expected fields such as kind and name here");
        }
        members("", mapping, fields);
    }

    String file() {
        return file;
    }

    String place() {
        return file + ":" + line(root);
    }

    /** Returns a fault at the line of the refused field or, if that field is missing, of its nearest parent. */
    ParsedCliInput.Fault fault(InvalidEventException refusal) {
        String field = refusal.field().replaceFirst("^data(\\.|$)", "");
        int line = lines.entrySet().stream()
                .filter(entry -> Stream.of(".", "[").anyMatch(next -> (field + ".").startsWith(entry.getKey() + next)))
                .max(comparingInt(entry -> entry.getKey().length()))
                .map(Map.Entry::getValue)
                .orElse(line(root));
        // A file has no version field, and has model in place of modelUuid.
        String problem = refusal.problem()
                .replace("are modelUuid, name, version, scale", "are model, name, scale")
                .replace(" version,", "");
        return new ParsedCliInput.Fault(file + ":" + line, (field.isEmpty() ? "" : field + ": ") + problem);
    }

    boolean has(String field) {
        Node value = fields.get(field);
        return value != null && !value.getTag().equals(Tag.NULL);
    }

    /** Returns whether the field is present and is not an empty list. */
    boolean hasItems(String field) {
        return has(field)
                && !(fields.get(field) instanceof SequenceNode list
                        && list.getValue().isEmpty());
    }

    /** Removes a field, and reads its Kubernetes objects as kubectl would. */
    List<ParsedCliInput> takeManifests(String field) {
        Node value = fields.remove(field);
        return value == null ? List.of() : ManifestReader.read(this, value);
    }

    /** Removes a field that is not part of the event, and returns its string or its list of strings. */
    List<String> takeTexts(String field) {
        if (!(fields.get(field) instanceof SequenceNode list)) {
            return take(field).stream().toList();
        }
        fields.remove(field);
        var texts = new ArrayList<String>();
        for (Node item : list.getValue()) {
            if (!(item instanceof ScalarNode text) || item.getTag().equals(Tag.NULL)) {
                throw new InvalidEventException(field, "must be a list of texts");
            }
            texts.add(text.getValue());
        }
        return List.copyOf(texts);
    }

    /** Removes a field that is not part of the event, and returns its string. */
    Optional<String> take(String field) {
        boolean given = has(field);
        Node value = fields.remove(field);
        if (given && !(value instanceof ScalarNode)) {
            throw new InvalidEventException(field, "must be text");
        }
        return given ? Optional.of(((ScalarNode) requireNonNull(value)).getValue()) : Optional.empty();
    }

    /** Moves a field into a document of its own. */
    YamlDocument split(String field) {
        var other = new YamlDocument(file, linesBefore, root);
        other.fields.put(field, requireNonNull(fields.remove(field)));
        return other;
    }

    void rename(String from, String to) {
        if (fields.containsKey(from) && !fields.containsKey(to)) {
            fields.put(to, fields.remove(from));
            lines.put(to, lines.get(from));
        }
    }

    /** Decodes the fields as an event of version 1. The defaults fill in the fields that are missing. */
    <E extends Event> E as(MessageType type, Class<E> record, Map<String, Object> defaults) {
        if (fields.containsKey("version")) {
            throw new InvalidEventException("version", "is chosen by the client; leave it out");
        }
        var event = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonMapper.shared().createGenerator(event)) {
            json.writeStartObject()
                    .writeStringProperty("specversion", "1.0")
                    .writeStringProperty("id", "1")
                    .writeStringProperty("source", "/")
                    .writeStringProperty("type", type.type())
                    .writeObjectPropertyStart("data")
                    .writeNumberProperty("version", 1);
            defaults.forEach((name, value) -> {
                if (!has(name)) {
                    json.writeName(name).writeRawValue(Json.write(value));
                }
            });
            fields.forEach((name, value) -> {
                if (has(name) || !defaults.containsKey(name)) {
                    write(json.writeName(name), event, name, value);
                }
            });
            json.writeEndObject().writeEndObject();
        }
        return record.cast(Codec.decode(event.toByteArray()).data());
    }

    private void write(JsonGenerator json, ByteArrayOutputStream written, String path, Node node) {
        // YAML aliases can make a small file expand without limit.
        if (written.size() > EventLimits.EVENT_BYTES
                || json.streamWriteContext().getNestingDepth() > EventLimits.NESTING) {
            throw new InvalidEventException("it is larger than " + EventLimits.EVENT_BYTES
                    + " bytes, or nested more than " + EventLimits.NESTING + " levels deep");
        }
        switch (node) {
            case MappingNode mapping -> {
                json.writeStartObject();
                members(path + ".", mapping, new LinkedHashMap<>())
                        .forEach((name, value) -> write(json.writeName(name), written, path + "." + name, value));
                json.writeEndObject();
            }
            case SequenceNode sequence -> {
                json.writeStartArray();
                for (int i = 0; i < sequence.getValue().size(); i++) {
                    lines.put(path + "[" + i + "]", line(sequence.getValue().get(i)));
                    write(
                            json,
                            written,
                            path + "[" + i + "]",
                            sequence.getValue().get(i));
                }
                json.writeEndArray();
            }
            default -> scalar(json, path, (ScalarNode) node);
        }
    }

    private static void scalar(JsonGenerator json, String path, ScalarNode node) {
        String text = node.getValue();
        Matcher mode = FILE_MODE.matcher(text);
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            throw new InvalidEventException(path, "begins with !, so it needs quotes");
        } else if (node.getTag().equals(Tag.NULL)) {
            json.writeNull();
        } else if (!node.isPlain()) {
            json.writeString(text);
        } else if (path.matches("podTemplate\\..*\\.(defaultMode|mode)") && mode.matches()) {
            json.writeNumber(Integer.parseInt(mode.group(1), 8));
        } else if (node.getTag().equals(Tag.STR) || node.getTag().equals(YamlScalarResolver.UNTAGGED)) {
            json.writeString(text);
        } else if (text.equals("true") || text.equals("false")) {
            json.writeBoolean(text.equals("true"));
        } else if (JSON_NUMBER.matcher(text).matches()) {
            json.writeNumber(text);
        } else {
            json.writeString(text);
        }
    }

    private Map<String, Node> members(String prefix, MappingNode mapping, Map<String, Node> members) {
        String path = prefix.replaceFirst("\\.$", "");
        List<YamlMergeKeys.Member> merged;
        try {
            merged = YamlMergeKeys.STANDARD.members(mapping);
        } catch (InvalidEventException e) {
            throw e.under(path);
        }
        for (YamlMergeKeys.Member member : merged) {
            if (!(member.key() instanceof ScalarNode key)) {
                throw new InvalidEventException(path, "has a key that is not text; does a value in { } need quotes?");
            }
            boolean first = members.putIfAbsent(key.getValue(), member.value()) == null;
            if (first || member.owner().equals(mapping)) {
                lines.put(prefix + key.getValue(), line(key));
            }
            if (!first && member.owner().equals(mapping)) {
                throw new InvalidEventException(
                        prefix + key.getValue(),
                        "is given twice" + (prefix.isEmpty() ? "; put a line --- between documents" : ""));
            }
        }
        return members;
    }

    private boolean hasDefinitionKind() {
        return peek("kind").orElse(null) instanceof ScalarNode kind
                && YamlResourceDefinitionReader.isKind(kind.getValue());
    }

    private Optional<Node> peek(String field) {
        try {
            return Stream.of(root)
                    .filter(MappingNode.class::isInstance)
                    .flatMap(mapping -> YamlMergeKeys.STANDARD.members((MappingNode) mapping).stream())
                    .filter(member -> member.key() instanceof ScalarNode key
                            && key.getValue().equals(field))
                    .map(YamlMergeKeys.Member::value)
                    .findFirst();
        } catch (InvalidEventException _) {
            // This fault is reported when the document is read.
            return Optional.empty();
        }
    }

    int line(Node node) {
        return linesBefore + node.getStartMark().getLine() + 1;
    }
}
