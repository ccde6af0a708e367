package dev.steward.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.CliException;
import dev.steward.events.InvalidEventException;
import dev.steward.events.codec.Codec;
import dev.steward.events.value.Controller;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads a file, or the standard input for {@code -}. After a fault in one document it reads on, unless the syntax is
 * broken.
 */
public final class CliInputFileParser {
    static final String NOTHING = "holds no event, definition or Kubernetes object";

    private static final int MEBIBYTES = 64;
    private static final int BYTES = MEBIBYTES << 20;
    private static final Pattern JSON = Pattern.compile("\\s*[{\\[]");

    private final String name;
    private final Function<YamlDocument, List<ParsedCliInput>> reader;
    private final List<ParsedCliInput> items = new ArrayList<>();

    private CliInputFileParser(String name, Function<YamlDocument, List<ParsedCliInput>> reader) {
        this.name = name;
        this.reader = reader;
    }

    /** Returns no item for a file that has only comments. */
    static List<ParsedCliInput> read(String name, Function<YamlDocument, List<ParsedCliInput>> reader) {
        return new CliInputFileParser(name, reader).items();
    }

    /** Reads one path with no options. The result is never empty. */
    public static List<ParsedCliInput> read(String name) {
        return CliInputReader.read(List.of(name), new CliInputReader.Options(null, false, false, false));
    }

    /** Returns the controller that the file describes, and refuses a file with any other content. */
    public static Controller controller(String name) {
        List<ParsedCliInput> items =
                read(name, document -> List.of(YamlResourceDefinitionReader.readController(document)));
        throwIfAnyFault(items);
        if (items.size() == 1 && items.getFirst() instanceof ParsedCliInput.ControllerDefinition(var _, var added)) {
            return new Controller(added.controllerUuid(), added.addresses(), added.caCert());
        }
        throw CliException.refused(name + " must hold one controller, with uuid, addresses and caCert.");
    }

    public static void throwIfAnyFault(List<? extends ParsedCliInput> items) {
        String faults = items.stream()
                .filter(ParsedCliInput.Fault.class::isInstance)
                .map(ParsedCliInput::toString)
                .collect(joining("\n"));
        if (!faults.isEmpty()) {
            throw CliException.refused(faults);
        }
    }

    /** Returns the content as UTF-8 text without a byte order mark. */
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

    private List<ParsedCliInput> items() {
        try {
            String text = text(name);
            if (JSON.matcher(text).lookingAt()) {
                JsonDocumentSplitter.split(text.getBytes(UTF_8)).forEach(this::json);
            } else {
                yaml(text, 0);
            }
        } catch (IOException e) {
            items.add(new ParsedCliInput.Fault(name, "cannot read: " + e.getMessage()));
        }
        return items;
    }

    private void json(JsonDocumentSplitter.Piece piece) {
        String text = new String(piece.bytes(), UTF_8);
        String place = name + ":" + piece.line();
        try {
            JsonNode value = JsonMapper.shared().readTree(text);
            if (!value.has("specversion") && (!value.has("data") || value.has("kind") || value.has("apiVersion"))) {
                yaml(YamlPreprocessor.ofJson(text), piece.line() - 1);
                return;
            }
        } catch (JacksonException _) {
            if (!text.contains("\"specversion\"") && text.matches("(?s).*\\bkind\"?\\s*:.*")) {
                yaml(text, 0);
                return;
            }
        }
        try {
            items.add(new ParsedCliInput.RawEvent(
                    place, Codec.decode(piece.bytes()).data()));
        } catch (InvalidEventException e) {
            items.add(new ParsedCliInput.Fault(place, String.valueOf(e.getMessage())));
        }
    }

    private void yaml(String text, int linesBefore) {
        var options = new LoaderOptions();
        options.setCodePointLimit(BYTES);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        try {
            var composer = new Composer(
                    new ParserImpl(new StreamReader(YamlPreprocessor.ofYaml(text, options)), options),
                    YamlScalarResolver.resolver(),
                    options);
            while (composer.checkNode()) {
                Node document = composer.getNode();
                for (Node node : document instanceof SequenceNode list ? list.getValue() : List.of(document)) {
                    if (!node.getTag().equals(Tag.NULL)) {
                        items.addAll(reader.apply(new YamlDocument(name, linesBefore, node)));
                    }
                }
            }
        } catch (MarkedYAMLException e) {
            items.add(new ParsedCliInput.Fault(
                    name + ":" + (linesBefore + e.getProblemMark().getLine() + 1),
                    "not valid YAML: " + problem(e) + likelyCause(text)));
        } catch (YAMLException e) {
            items.add(new ParsedCliInput.Fault(name, "not valid YAML: " + e.getMessage()));
        }
    }

    private static String likelyCause(String text) {
        if (text.contains("{{")) {
            return ". " + InputFolderWalker.TEMPLATE_ADVICE;
        } else if (text.contains("\u00A0")) {
            return ". The file has a no-break space, which does not count as a space.";
        }
        return text.lines().anyMatch(line -> line.strip().startsWith("//")) ? ". A comment cannot begin with //." : "";
    }

    /**
     * Returns SnakeYAML's message without the alias or tag that it quotes, which may be a password that begins with *
     * or !.
     */
    private static String problem(MarkedYAMLException failure) {
        return String.valueOf(failure.getProblem())
                .replaceFirst(
                        "(?s)^(found undefined (alias|tag)|Global tag is not allowed).*",
                        "$1; does the value need quotes?");
    }
}
