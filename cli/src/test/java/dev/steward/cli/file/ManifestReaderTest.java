package dev.steward.cli.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those that kubectl 1.34 prints with {@code patch --local -o json}. */
class ManifestReaderTest {
    private static final String HEAD = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [0644, 0o644, 0x1F, -0x1F, 1_000, 0b11, +12, 089, 0] | [420,420,31,-31,1000,3,12,89,0]
            [1e3, 1.0, 1.10, .5, 5., 1_0.5]                      | [1000,1,1.1,0.5,5,10.5]
            [y, yes, On, TRUE, n, NO, off, False]                | [true,true,true,true,false,false,false,false]
            [yEs, nULL, _1, 0x, 1:30, 1e999, 1.2.3]              | ["yEs","nULL","_1","0x","1:30","1e999","1.2.3"]
            [2001-01-01, 2001-01-01T10:00:00Z]                   | ["2001-01-01","2001-01-01T10:00:00Z"]
            [0xde0b295669a9fd93d5f28d9ec85e40f4]                 | ["0xde0b295669a9fd93d5f28d9ec85e40f4"]
            ['0644', "yes", !!str y, !own 12, !!int "12"]        | ["0644","yes","y","12",12]
            !!binary aGk=                                        | "hi"
            {9000: a, 0x10: b, on: c, 1.50: d, "<<": e}          | {"1.5":"d","16":"b","9000":"a","<<":"e","true":"c"}
            {a: ~, b: null, c: , d: 1}                           | {"d":1}
            [&b {p: 1, q: 2}, {<<: *b, p: 5}, {p: 5, <<: *b}]    | [{"p":1,"q":2},{"p":5,"q":2},{"p":1,"q":2}]
            {<<: [{p: 1}, {p: 7, z: 1}]}                         | {"p":1,"z":1}
            {a: 1, a: 2}                                         | {"a":2}
            """)
    void aValueIsWhatKubectlReads(String yaml, String json) throws IOException {
        assertThat(value(HEAD + "x: " + yaml + "\n")).isEqualTo(json);
    }

    @Test
    void aBlockScalarKeepsItsTextAndEndsItsLastLine() throws IOException {
        assertThat(value(HEAD + "x: |\n  no\n\n  # 0644\t\n   ---")).isEqualTo("\"no\\n\\n# 0644\\t\\n ---\\n\"");
    }

    @Test
    void aTabMayFollowAKeyOrEndALine() throws IOException {
        assertThat(value(HEAD + "x:\t\n  a:\t😀\tc\t# d\n  e: \"f\tg\"\t\n"))
                .isEqualTo("{\"a\":\"😀\\tc\",\"e\":\"f\\tg\"}");
    }

    @Test
    void jsonWithDataIsAManifestAndKeepsItsTexts() throws IOException {
        String json = """
                {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"},
                \t"data": {"y": "a\\/b\\\\/%s"}}""".formatted(Character.toString(0x85));

        assertThat(manifests(json).getFirst().object().at("data").text("y")).hasValue("a/b\\/" + (char) 0x85);
    }

    @Test
    void listsCommentsAndEmptyDocumentsAreOrdinary() throws IOException {
        String text = "---\n# Source: a.yaml\n---\n---\n" + HEAD + "--- # next\napiVersion: v1\nkind: List\nitems:\n-\n"
                + HEAD.replace("name: a", "name: b").indent(2) + "---\n{apiVersion: v1, kind: List, items: []}\n";

        assertThat(manifests(text))
                .extracting(
                        manifest -> manifest.object().name() + manifest.place().replaceFirst(".*:", ":"))
                .containsExactly("a:5", "b:13");
    }

    @Test
    void twoDocumentsWithoutASeparatorAreRefused() throws IOException {
        assertThat(read(HEAD + HEAD).toString()).contains(":5: kind: is given twice; put a line ---");
    }

    @Test
    void aliasesCannotMakeASmallManifestEndless() throws IOException {
        var text = new StringBuilder(HEAD + "a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
        for (int i = 1; i < 20; i++) {
            text.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(9)));
        }

        assertThat(read(text.toString()).toString()).contains("outgrows an event");
        assertThat(read(HEAD + "x: &self {x: *self}").toString()).contains("nested more than");
        assertThat(value(HEAD + "x: &self {<<: *self, a: 1}")).isEqualTo("{\"a\":1}");
    }

    @Test
    void aRandomlyDamagedFileIsReadOrRefusedWithItsName() throws IOException {
        var random = new Random(1);
        String alphabet = "\n\t :-[]{}&*!|<>'\"#%?,\0\\x0~";
        for (int i = 0; i < 1000; i++) {
            var text = new StringBuilder("""
                    apiVersion: v1
                    kind: Service
                    metadata: {name: a, namespace: b, labels: &l {c: d}}
                    spec:
                      selector: {<<: *l}
                      ports:
                      - port: 80
                    """);
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            }
            assertThat(read(text.toString()))
                    .isNotEmpty()
                    .noneMatch(item -> item.toString().contains("Exception"));
        }
    }

    private String value(String text) throws IOException {
        return Json.write(Objects.requireNonNull(
                manifests(text).getFirst().object().at("x").value()));
    }

    private List<ParsedManifest> manifests(String text) throws IOException {
        List<ParsedCliInput> items = read(text);
        CliInputFileParser.throwIfAnyFault(items);
        return items.stream()
                .filter(ParsedManifest.class::isInstance)
                .map(ParsedManifest.class::cast)
                .toList();
    }

    private List<ParsedCliInput> read(String text) throws IOException {
        return CliInputFileParser.read(
                Files.writeString(folder.resolve("file.yaml"), text).toString());
    }
}
