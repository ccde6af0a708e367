package dev.steward.juju.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.juju.StandInController;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class JujuAgentConfFilesTest {
    private static final AgentTag AGENT = new AgentTag("machine-0");
    private static final String CONF = """
            # format 2.0
            tag: machine-0
            nonce: machine-0:1e3
            upgradedToVersion: 2.9-beta1
            controller: controller-00000000-0000-4000-8000-000000000001
            model: model-3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10
            apiaddresses:
            - 192.0.2.1:17070
            apipassword: 0123
            oldpassword: "no: #1"
            jobs: [JobHostUnits]
            values:
              NAMESPACE: ""
              GREETING: grüß
            agent-logfile-max-size: 100
            of-a-later-juju: {version: 3.10, deep: [yes, ~]}
            """;

    private static Controller first;
    private static Controller second;

    @TempDir
    Path dataDir;

    private JujuAgentConfFiles files;
    private Path template;

    @BeforeAll
    static void makeControllers() {
        try (var one = StandInController.start();
                var other = StandInController.start()) {
            first = new Controller(
                    one.details().uuid(),
                    List.of(new Address("[2001:db8::1]:17070"), new Address("juju.example.com")),
                    one.details().caCert());
            second = other.details();
        }
    }

    @BeforeEach
    void makeDirectory() throws IOException {
        files = new JujuAgentConfFiles(dataDir, AGENT);
        template = Files.createDirectories(files.directory()).resolve("template-agent.conf");
    }

    @Test
    void theTemplateIsCopiedOnlyWhenThereIsNoFile() throws IOException {
        Files.writeString(template, CONF);
        files.createIfMissing();
        assertThat(files.current()).hasContent(CONF);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(files.current())))
                .isEqualTo("rw-------");

        files.pointAt(first);
        files.createIfMissing();
        assertThat(files.read().controller()).isEqualTo(first.uuid());

        Files.writeString(files.current(), "");
        files.createIfMissing();
        assertThat(files.current())
                .as("a broken file is for its owner to look at")
                .isEmptyFile();
    }

    @Test
    void aMissingOrBrokenTemplateLeavesNothingBehind() throws IOException {
        assertThatThrownBy(files::createIfMissing)
                .hasMessageEndingWith("has neither agent.conf nor template-agent.conf");
        assertThat(files.directory()).isEmptyDirectory();

        Files.writeString(template, "tag: machine-0");
        assertThatThrownBy(files::createIfMissing).hasMessageContaining("template-agent.conf: its first line must be");
        assertThat(files.directory().toFile().list()).containsExactly("template-agent.conf");
    }

    @Test
    void aNewControllerChangesThreeKeysAndKeepsThePreviousVersion() throws IOException {
        Files.writeString(files.current(), CONF);
        files.pointAt(first);
        files.pointAt(first);

        Map<String, Object> expected = new Yaml().load(CONF);
        expected.put("controller", "controller-" + first.uuid());
        expected.put("cacert", first.caCert());
        expected.put("apiaddresses", List.of("[2001:db8::1]:17070", "juju.example.com:17070"));
        String text = Files.readString(files.current());
        assertThat(new Yaml().<Map<String, Object>>load(text)).isEqualTo(expected);
        assertThat(text)
                .startsWith("# format 2.0\ntag: machine-0\n")
                .contains("apipassword: 0123\n", "version: 3.10", "upgradedToVersion: 2.9-beta1\n");
        Path previous = files.directory().resolve("agent.conf.previous");
        assertThat(previous).hasContent(CONF);
        for (Path file : List.of(previous, files.current())) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void aLinkedFileStaysLinked() throws IOException {
        Path real = Files.writeString(dataDir.resolve("elsewhere"), CONF);
        Files.createSymbolicLink(files.current(), real);
        files.pointAt(first);

        assertThat(files.current()).isSymbolicLink();
        assertThat(real).content().contains(first.uuid().value());
    }

    @Test
    void aFileSavedWithAByteOrderMarkAndCrlfReadsTheSame() throws IOException {
        Files.writeString(files.current(), "\uFEFF" + CONF.replace("\n", "\r\n"));

        assertThat(files.read().text()).isEqualTo(CONF);
        assertThat(files.read().passwords()).map(JujuAgentPassword::value).containsExactly("0123", "no: #1");
        assertThat(files.read().nonce()).isEqualTo("machine-0:1e3");
    }

    @Test
    void aNewAgentHasOnlyItsOldPassword() throws IOException {
        assertThat(AgentConf.parse(CONF.replace(" 0123", "")).passwords())
                .map(JujuAgentPassword::value)
                .containsExactly("no: #1");
    }

    @Test
    void theLoggingOverrideOutranksTheLoggingConfig() throws IOException {
        String conf = CONF + "loggingconfig: <root>=ERROR\n";
        assertThat(AgentConf.parse(conf).logging()).isEqualTo("<root>=ERROR");
        assertThat(AgentConf.parse(conf.replace("GREETING: grüß", "LOGGING_OVERRIDE: juju=DEBUG"))
                        .logging())
                .isEqualTo("juju=DEBUG");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format 2.0          | format 1.18              | its first line must be "# format 2.0"
            upgradedToVersion   | upgradedtoversion        | upgradedToVersion is missing
            2.9-beta1           | 3.6                      | upgradedToVersion: its value is not a version
            tag: machine-0      | tag: machine-1           | its tag is machine-1, not machine-0
            model: model-       | `model: `                | model must begin with "model-"
            1b2a6d8e9f10        | 1b2a6d8e9f10x            | model:
            apipassword: 0123   | apipassword: *0123       | not valid YAML at line 9
            apipassword: 0123   | apipassword: [0123]      | apipassword must be a single value
            oldpassword         | apipassword              | the key on line 10 is given twice
            tag: machine-0      | tag: machine-0 0123      | tag must be one word
            """)
    void theErrorForABrokenFileNamesTheCauseAndNoPassword(String good, String bad, String cause) throws IOException {
        Files.writeString(files.current(), CONF.replace(good, bad));

        assertThatThrownBy(files::read)
                .hasMessageStartingWith(files.current() + ": ")
                .hasMessageContaining(cause)
                .satisfies(e -> assertThat(e.getMessage().replace(dataDir.toString(), ""))
                        .doesNotContain("0123"));
    }

    @Test
    void theErrorForAnotherEncodingOrAHugeFileNamesTheCause() throws IOException {
        Files.writeString(files.current(), CONF, StandardCharsets.UTF_16);
        assertThatThrownBy(files::read).hasMessageEndingWith("it is not saved as UTF-8");

        Files.writeString(files.current(), CONF + "#".repeat(1 << 20));
        assertThatThrownBy(files::read).hasMessageEndingWith("at most 1 MiB");
    }

    @Test
    void aDamagedFileIsEitherReadOrRefusedWithACause() {
        var random = new Random(1);
        String alphabet = "\n\t :-[]{}&*!|>'\"#%?,\0\u0085x0";
        for (int i = 0; i < 2000; i++) {
            var text = new StringBuilder(CONF);
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                text.setCharAt(random.nextInt(13, text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            }
            try {
                AgentConf conf = AgentConf.parse(text.toString());
                assertThat(conf.pointingAt(first).passwords()).as("%s", text).isEqualTo(conf.passwords());
            } catch (InvalidAgentConfException e) {
                assertThat(e.getMessage()).doesNotContain("0123");
            }
        }
    }

    @Test
    void aKillInTheMiddleOfAWriteLeavesAWholeOldOrAWholeNewFile() throws Exception {
        AgentConf conf = AgentConf.parse(CONF + "padding: " + "x".repeat(500_000) + "\n");
        List<String> whole =
                List.of(conf.pointingAt(first).text(), conf.pointingAt(second).text());
        Files.writeString(files.current(), whole.getFirst());
        Path one = Files.writeString(dataDir.resolve("one"), whole.getFirst());
        Path other = Files.writeString(dataDir.resolve("other"), whole.getLast());
        Path draft = files.directory().resolve(".agent.conf.new");

        for (int caughtWriting = 0, kills = 0; caughtWriting < 3; kills++) {
            assertThat(kills).isLessThan(100);
            Process writer = new ProcessBuilder(
                            ExecutableFinder.java().toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Rewriter.class.getName(),
                            files.current().toString(),
                            one.toString(),
                            other.toString())
                    .start();
            try {
                assertThat(writer.getInputStream().read()).isEqualTo('!');
                await().pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofNanos(1000))
                        .until(() -> Files.exists(draft));
            } finally {
                writer.destroyForcibly().waitFor();
            }
            caughtWriting += Files.exists(draft) ? 1 : 0;
            assertThat(whole.contains(Files.readString(files.current()))).isTrue();
        }
        files.pointAt(first);
        files.pointAt(second);
        assertThat(draft).doesNotExist();
    }

    /** Writes two files' contents to a third in turn, until it is killed. */
    static final class Rewriter {
        private Rewriter() {}

        public static void main(String[] args) throws IOException {
            List<String> contents = List.of(Files.readString(Path.of(args[1])), Files.readString(Path.of(args[2])));
            for (int turn = 0; turn < 10_000; turn++) {
                AtomicFileWriter.write(Path.of(args[0]), contents.get(turn % 2));
                System.out.print('!');
                System.out.flush();
            }
        }
    }
}
