package dev.steward.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.MessageType;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StewardCliTest {
    private static final String GOOD = ExampleDefinitionFiles.text(MessageType.MODEL_DYING);

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void everyPublishedExampleIsValid() throws IOException {
        try (Stream<Path> files = Files.list(ExampleDefinitionFiles.FOLDER)) {
            assertThat(run(Stream.concat(Stream.of("validate"), files.map(Path::toString))
                            .toArray(String[]::new)))
                    .isZero();
        }
        assertThat(out.toString())
                .hasLineCount(18)
                .contains(":1: valid steward.unit.dead for 3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10/db");
    }

    @Test
    void aBadEventIsNamedByFileAndLineAndTheOthersAreStillChecked() throws IOException {
        assertThat(validate((GOOD + "\n" + GOOD.replace("force", "forse") + GOOD).getBytes(UTF_8)))
                .isOne();
        assertThat(err.toString()).hasLineCount(1).contains("events.json:3: data.forse: is not a known field");
        assertThat(out.toString()).hasLineCount(2).contains("events.json:4: valid");
    }

    @Test
    void aFileMayBeIndentedAndSavedOnWindows() throws IOException {
        String indented =
                GOOD.replace("/my-platform", "/é").replace(",", ",\n  ").replace("\n", "\r\n");

        assertThat(validate((Character.toString(0xFEFF) + indented + indented).getBytes(UTF_8)))
                .isZero();
        assertThat(out.toString()).hasLineCount(2);
    }

    @Test
    void brokenJsonIsPlacedOnTheFilesOwnLine() throws IOException {
        assertThat(validate((GOOD + GOOD + "{\n\"id\": oops}").getBytes(UTF_8))).isOne();
        assertThat(err.toString()).contains("events.json:3: not valid JSON at line 4");
    }

    @Test
    void filesThatHoldNoEventsAreRefusedWithTheCause() throws IOException {
        assertThat(validate(GOOD.getBytes(UTF_16))).isOne();
        assertThat(validate("\n".getBytes(UTF_8))).isOne();
        assertThat(validate("7\n".getBytes(UTF_8))).isOne();
        assertThat(run("validate", folder.resolve("absent.json").toString())).isOne();
        assertThat(err.toString())
                .hasLineCount(4)
                .containsSubsequence(
                        "not UTF-8", "holds no event", "expected fields such as kind", "absent.json: cannot read");
    }

    @Test
    void statusSaysHowToGiveKafkasAddress() {
        assertThat(run("status", "--bootstrap", "")).isEqualTo(2);
        assertThat(err.toString()).startsWith("Give Kafka's address with --bootstrap or STEWARD_KAFKA_BOOTSTRAP.");
    }

    @Test
    void anAddressWithoutAPortGetsOneLineOfExplanation() {
        assertThat(run("status", "--bootstrap", "no port")).isEqualTo(CliException.FAILED);
        assertThat(err.toString()).hasLineCount(1).startsWith("Kafka at no port cannot be used: Invalid url");
    }

    @Test
    void manifestsWithoutAnApplicationAreValidButApplySaysWhatToAdd() throws IOException {
        String file = Files.writeString(
                        folder.resolve("a.yaml"),
                        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: b}\n")
                .toString();

        assertThat(run("validate", file)).isZero();
        assertThat(out.toString()).hasLineCount(1).contains("a.yaml:1: valid ConfigMap a");
        assertThat(run("apply", "-f", file)).isOne();
        assertThat(run("apply", "-f", file, "--model", "shop")).isEqualTo(2);
        assertThat(err.toString())
                .containsSubsequence(
                        "a.yaml:3: notice:", "Add --model MODEL --app APPLICATION", "Add --app APPLICATION.");
    }

    private int validate(byte[] content) throws IOException {
        return run(
                "validate", Files.write(folder.resolve("events.json"), content).toString());
    }

    private int run(String... args) {
        return StewardCli.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(args);
    }
}
