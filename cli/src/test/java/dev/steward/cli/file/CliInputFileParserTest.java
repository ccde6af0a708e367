package dev.steward.cli.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.spec.GuardRails;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CliInputFileParserTest {
    private static final String CLEAN = """
            kind: Application
            model: shop
            name: db
            scale: 2
            containers:
              - name: db
                image: redis:8
                ports: [6379]
                env: {PORT: "6379", CACHE: "true", RELEASE: "1.10", PIN: "0123", COUNTRY: "NO", DAY: "2027-01-01"}
            """;

    @TempDir
    Path folder;

    static Stream<String> savedOtherwise() {
        return Stream.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                "# my shop\n---\n"
                        + CLEAN.replace("scale: 2", "scale: '2'  # two").replace("[6379]", "[\"6379\"]")
                        + "---\n# nothing more\n",
                CLEAN.replace("\"", ""),
                CLEAN.replace("kind: Application", "kind: application").strip(),
                "-\n" + CLEAN.indent(2),
                CLEAN.replace("- name: db", "- <<: &common {name: db}"),
                """
                {\t"kind": "Application", "model": "shop", "name": "db", "scale": 2, "trust": null,
                \t"containers": [{"name": "db", "image": "redis:8", "ports": [6379],
                \t\t"env": {"PORT": 6379, "CACHE": true, "RELEASE": 1.10, "PIN": "0123", "COUNTRY": "NO", "DAY": "2027-01-01"}}]}
                """,
                """
                {kind: Application, model: shop, name: db, scale: 2, containers: [{name: db, image: "redis:8", ports: [6379],
                 env: {PORT: 6379, CACHE: true, RELEASE: 1.10, PIN: 0123, COUNTRY: NO, DAY: 2027-01-01}}]}
                """);
    }

    @ParameterizedTest
    @MethodSource("savedOtherwise")
    void howAnEditorSavesAFileDoesNotChangeItsMeaning(String text) throws IOException {
        ApplicationDesired clean = application(CLEAN);

        assertThat(clean.specification().containers().getFirst().env())
                .containsEntry("RELEASE", "1.10")
                .containsEntry("PIN", "0123");
        assertThat(application(text)).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            scale: 2          | scael: 2          | :7: scael: is not a known field; the fields here are model, name, scale,
            scale: 2          | scale: two        | :7: scale: must be a whole number
            scale: 2          | version: 2        | :7: version: is chosen by the client
            scale: 2          | name: web         | :7: name: is given twice; put a line --- between documents
            image: redis:8    | imagen: redis:8   | :10: containers[0].imagen: is not a known field
            image: redis:8    | # none            | :9: containers[0].image: is missing
            [6379]            | [80:80]           | :11: containers[0].ports[0]: must be a whole number
            "NO"              | !secret x         | :12: containers[0].env.COUNTRY: begins with !
            "NO"              | {{ country }}     | :12: containers[0].env.COUNTRY: has a key that is not text
            kind: Application | kind: Deployment  | :4: kind: "Deployment" is not Model, Application or
            model: shop       | # none            | :4: model: is missing
            """)
    void aFaultIsNamedByLineAndFieldAndOtherDocumentsAreStillRead(String good, String bad, String message)
            throws IOException {
        List<ParsedCliInput> items =
                read("kind: Model\nname: shop\n---\n" + CLEAN.replace(good, bad) + "---\nkind: Model\nname: other\n");

        assertThat(items)
                .hasExactlyElementsOfTypes(
                        ParsedCliInput.ModelDefinition.class,
                        ParsedCliInput.Fault.class,
                        ParsedCliInput.ModelDefinition.class);
        assertThat(items.get(1).toString()).contains("file.yaml" + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tier: 1.10   | steward/tier: a | :3: labels: "steward/tier" has a prefix
            tier: 1.10   | tier: a b       | :4: labels.tier:
            memory: 1Gi  | memory: 1GB     | :6: quota.requests.memory: "1GB" is not a quantity
            max:         | maximum:        | :8: limits.maximum: is not a known field
            open         | closed          | :9: network:
            network      | netwrok         | :9: netwrok: is not a known field
            '[password]' | '[]'            | :12: secrets[0].generate: needs at least one key
            """)
    void aFaultInAGuardRailIsNamedByLineAndField(String good, String bad, String message) throws IOException {
        String model = """
                kind: Model
                name: shop
                labels:
                  tier: 1.10
                quota:
                  requests.memory: 1Gi
                limits:
                  max: {cpu: 0.5}
                network: open
                secrets:
                  - name: admin
                    generate: [password]
                """;

        assertThat(((ParsedCliInput.ModelDefinition) read(model).getFirst())
                        .created()
                        .guardRails())
                .returns(Map.of("tier", "1.10"), GuardRails::labels)
                .returns(Map.of("max", Map.of("cpu", "0.5")), GuardRails::limits);
        assertThat(read(model.replace(good, bad)).toString()).contains("file.yaml" + message);
    }

    @Test
    void aTabIsNamedWithItsLine() throws IOException {
        assertThat(read(CLEAN.replace("    image", "\timage")).toString())
                .contains("file.yaml:7: not valid YAML", "TAB");
    }

    @Test
    void aFileModeInAPodTemplateIsOctalAsForKubectl() throws IOException {
        ApplicationDesired desired = application(
                CLEAN + "podTemplate: {spec: {volumes: [{name: v, secret: {secretName: s, defaultMode: 0400}}]}}");

        assertThat(Json.write(desired)).contains("\"defaultMode\":256");
    }

    @Test
    void aliasesCannotMakeASmallFileEndless() throws IOException {
        var text = new StringBuilder(CLEAN + "podTemplate:\n  a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
        for (int i = 1; i < 20; i++) {
            text.append("  a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(9)));
        }

        assertThat(read(text.toString()).toString()).contains("it is larger than");
        assertThat(read(CLEAN + "podTemplate: &self {spec: *self}").toString()).contains("nested more than");
    }

    @Test
    void aRandomlyDamagedFileIsReadOrRefusedWithItsName() throws IOException {
        var random = new Random(1);
        String alphabet = "\n\t :-[]{}&*!|<>'\"#%?,\0\\x0";
        for (int i = 0; i < 1000; i++) {
            var text = new StringBuilder(CLEAN.replace("- name: db", "- <<: &c {name: db}"));
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            }
            assertThat(read(text.toString()))
                    .isNotEmpty()
                    .noneMatch(item -> item.toString().contains("Exception"));
        }
    }

    private ApplicationDesired application(String text) throws IOException {
        List<ParsedCliInput> items = read(text);
        assertThat(items).hasExactlyElementsOfTypes(ParsedCliInput.ApplicationDefinition.class);
        return ((ParsedCliInput.ApplicationDefinition) items.getFirst()).desired();
    }

    private List<ParsedCliInput> read(String text) throws IOException {
        return CliInputFileParser.read(
                Files.writeString(folder.resolve("file.yaml"), text).toString());
    }
}
