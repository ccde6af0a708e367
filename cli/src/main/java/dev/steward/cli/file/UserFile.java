package dev.steward.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.Stop;
import dev.steward.events.InvalidEventException;
import dev.steward.events.codec.Codec;
import dev.steward.events.value.Controller;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a file, or the standard input for {@code -}. A fault costs only its own document, unless the syntax is broken. */
public final class UserFile {
    private static final int MEBIBYTES = 64;
    private static final int BYTES = MEBIBYTES << 20;
    private static final Pattern JSON = Pattern.compile("\\s*[{\\[]");

    private final String name;
    private final Function<Document, Item> reader;
    private final List<Item> items = new ArrayList<>();

    private UserFile(String name, Function<Document, Item> reader) {
        this.name = name;
        this.reader = reader;
    }

    /** Never empty. */
    public static List<Item> read(String name) {
        return new UserFile(name, Definitions::read).items();
    }

    /** Refuses unless the file holds one controller's details. */
    public static Controller controller(String name) {
        List<Item> items = new UserFile(name, Definitions::readController).items();
        refuseFaults(items);
        if (items.size() == 1 && items.getFirst() instanceof Item.ControllerDefinition(var _, var added)) {
            return new Controller(added.controllerUuid(), added.addresses(), added.caCert());
        }
        throw Stop.refused(name + " must hold one controller, with uuid, addresses and caCert.");
    }

    public static void refuseFaults(List<? extends Item> items) {
        String faults = items.stream()
                .filter(Item.Fault.class::isInstance)
                .map(Item::toString)
                .collect(joining("\n"));
        if (!faults.isEmpty()) {
            throw Stop.refused(faults);
        }
    }

    /** UTF-8, without its byte order mark. */
    public static String text(String name) throws IOException {
        try (InputStream in = name.equals("-") ? System.in : new FileInputStream(name)) {
            byte[] content = in.readNBytes(BYTES + 1);
            if (content.length > BYTES) {
                throw new IOException("it is larger than the limit of " + MEBIBYTES + " MiB");
            }
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(content))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 text", e);
        }
    }

    private List<Item> items() {
        try {
            String text = text(name);
            if (JSON.matcher(text).lookingAt()) {
                JsonPieces.split(text.getBytes(UTF_8)).forEach(this::json);
            } else {
                yaml(text, 0);
            }
        } catch (IOException e) {
            items.add(new Item.Fault(name, "cannot read: " + e.getMessage()));
        }
        return items.isEmpty() ? List.of(new Item.Fault(name, "holds no event or definition")) : items;
    }

    private void json(JsonPieces.Piece piece) {
        String text = new String(piece.bytes(), UTF_8);
        String place = name + ":" + piece.line();
        try {
            JsonNode value = JsonMapper.shared().readTree(text);
            if (!value.has("specversion") && !value.has("data")) {
                // YAML reads JSON, but not its tabs, which can only stand between values.
                yaml(text.replace('\t', ' '), piece.line() - 1);
                return;
            }
        } catch (JacksonException _) {
            if (!text.contains("\"specversion\"") && text.matches("(?s).*\\bkind\"?\\s*:.*")) {
                yaml(text, 0);
                return;
            }
        }
        try {
            items.add(new Item.RawEvent(place, Codec.decode(piece.bytes()).data()));
        } catch (InvalidEventException e) {
            items.add(new Item.Fault(place, String.valueOf(e.getMessage())));
        }
    }

    private void yaml(String text, int linesBefore) {
        var options = new LoaderOptions();
        options.setCodePointLimit(BYTES);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setMergeOnCompose(true);
        try {
            for (Node document : new Yaml(options).composeAll(new StringReader(text))) {
                for (Node node : document instanceof SequenceNode list ? list.getValue() : List.of(document)) {
                    if (!node.getTag().equals(Tag.NULL)) {
                        items.add(reader.apply(new Document(name, linesBefore, node)));
                    }
                }
            }
        } catch (MarkedYAMLException e) {
            items.add(new Item.Fault(
                    name + ":" + (linesBefore + e.getProblemMark().getLine() + 1),
                    "not valid YAML: " + e.getProblem()));
        } catch (YAMLException e) {
            items.add(new Item.Fault(name, "not valid YAML: " + e.getMessage()));
        }
    }
}
