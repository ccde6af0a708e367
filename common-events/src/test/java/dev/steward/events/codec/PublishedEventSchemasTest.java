package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Checks the committed schemas, AsyncAPI document and examples against the records. {@code -Dsteward.regenerate}
 * rewrites them.
 */
class PublishedEventSchemasTest {
    private static final Path SCHEMAS = Path.of("src/main/resources/dev/steward/events/schemas");
    private static final Path EXAMPLES = Path.of("examples");

    static List<MessageType> publicTypes() {
        return Stream.of(MessageType.values())
                .filter(type -> type.topic().kind() != Topic.Kind.INTERNAL)
                .toList();
    }

    @Test
    void theCommittedFilesMatchWhatIsGeneratedFromTheRecords() throws IOException {
        Map<Path, String> expected = new TreeMap<>();
        expected.put(SCHEMAS.resolve("asyncapi.json"), pretty(AsyncApiGenerator.document()));
        for (MessageType type : publicTypes()) {
            expected.put(SCHEMAS.resolve(type.type() + ".json"), pretty(JsonSchemaGenerator.of(type)));
            expected.put(
                    EXAMPLES.resolve(type.type() + ".json"),
                    new String(Codec.encode(SampleEventPayloads.envelope(type)), UTF_8) + "\n");
        }

        for (var file : expected.entrySet()) {
            if (Boolean.getBoolean("steward.regenerate")) {
                Files.createDirectories(file.getKey().getParent());
                Files.writeString(file.getKey(), file.getValue());
            }
            assertThat(file.getKey())
                    .as("to rewrite: mvn -pl common-events test -Dsteward.regenerate")
                    .hasContent(file.getValue());
        }
        try (Stream<Path> schemas = Files.list(SCHEMAS);
                Stream<Path> examples = Files.list(EXAMPLES)) {
            assertThat(Stream.concat(schemas, examples)).containsExactlyInAnyOrderElementsOf(expected.keySet());
        }
    }

    @ParameterizedTest
    @MethodSource("publicTypes")
    void eachExampleMeetsItsSchema(MessageType type) {
        assertThat(schemaErrors(type, example(type))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("publicTypes")
    void schemaAndCodecRefuseANewFieldInInputOnly(MessageType type) {
        ObjectNode data = example(type).put("novel", 1);
        boolean report = type.topic().kind() == Topic.Kind.REPORT;

        assertThat(schemaErrors(type, data).isEmpty()).isEqualTo(report);
        assertThat(decodes(type, data)).isEqualTo(report);
    }

    @ParameterizedTest
    @MethodSource("publicTypes")
    void schemaAndCodecAgreeOnWhichFieldsAreOptional(MessageType type) {
        // Whether these are required depends on another field, which only the codec checks.
        List<String> conditional = List.of("target", "containers", "storage");
        for (String field : example(type).propertyNames()) {
            for (ObjectNode data :
                    List.of(example(type).without(field), example(type).putNull(field))) {
                boolean allowed = schemaErrors(type, data).isEmpty();
                if (type.topic().kind() == Topic.Kind.INPUT && !conditional.contains(field)) {
                    assertThat(decodes(type, data)).as("%s", data).isEqualTo(allowed);
                } else if (allowed && !conditional.contains(field)) {
                    assertThat(decodes(type, data)).as("%s", data).isTrue();
                }
            }
        }
    }

    @Test
    void aWholeSpecificationMeetsTheSchema() {
        ObjectNode data = example(MessageType.APPLICATION_DESIRED);
        data.setAll((ObjectNode) JsonMapper.shared().readTree(CodecRoundTripTest.EVERY_FIELD));

        assertThat(schemaErrors(MessageType.APPLICATION_DESIRED, data)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version | 0
            version | 9007199254740992
            version | 9007199254740990
            scale | 1001
            name | "db-2"
            modelUuid | "x3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10"
            storage | [{"name":"data","size":"1GB"}]
            containers | [{"name":"db","image":"a","ports":[0]}]
            containers | [{"name":"db","image":"a","prots":[1]}]
            containers | [{"name":"db","image":"a","envFromSecrets":{"A":{"secret":"s"}}}]
            service | {"type":"ExternalName"}
            """)
    void schemaAndCodecShareTheirBounds(String field, String value) {
        ObjectNode data = example(MessageType.APPLICATION_DESIRED)
                .set(field, JsonMapper.shared().readTree(value));

        assertThat(schemaErrors(MessageType.APPLICATION_DESIRED, data)).isNotEmpty();
        assertThat(decodes(MessageType.APPLICATION_DESIRED, data)).isFalse();
    }

    private static ObjectNode example(MessageType type) {
        return (ObjectNode) JsonMapper.shared()
                .readTree(Json.write(SampleEventPayloads.envelope(type).data()));
    }

    private static List<?> schemaErrors(MessageType type, JsonNode data) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(JsonSchemaGenerator.of(type))
                .validate(data);
    }

    private static boolean decodes(MessageType type, JsonNode data) {
        try {
            JsonEventFixtures.decode(type, data.toString());
            return true;
        } catch (InvalidEventException _) {
            return false;
        }
    }

    private static String pretty(JsonNode json) {
        return json.toPrettyString().replace("\r\n", "\n").replace("\" : ", "\": ") + "\n";
    }
}
