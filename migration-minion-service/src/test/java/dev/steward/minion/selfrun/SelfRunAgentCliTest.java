package dev.steward.minion.selfrun;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfRunAgentCliTest {
    @TempDir
    Path dataDir;

    private final StringWriter errors = new StringWriter();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --on-unlock true                          | 2 | Give either --application-name or --tag
            --application-name db --tag machine-0     | 2 | Give either --application-name or --tag
            --application-name db-2                   | 2 | "db-2" is not an application name
            --tag unit-db/2                           | 2 | "unit-db/2" is not an agent's tag
            --application-name db more                | 2 | Unmatched argument
            --application-name db --command-timeout 5 | 2 | "5" is not a duration with its unit
            --application-name db --command-timeout 0 | 2 | must be above zero
            --application-name db                     | 1 | has neither agent.conf nor template-agent.conf
            """)
    void aMistakeIsNamedAndLeavesNothingBehind(String arguments, int status, String cause) {
        assertThat(run(arguments)).isEqualTo(status);
        assertThat(errors.toString()).contains(cause);
        assertThat(dataDir).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            soon  | {"format":1} | upgradedToVersion: its value is not a version
            3.6.0 | {"format":2} | is not in this release's format
            3.6.0 | {"forma      | is damaged
            """)
    void nothingRunsOnFilesThatThisReleaseCannotRead(String version, String stateFile, String cause)
            throws IOException {
        Path directory = Files.createDirectories(dataDir.resolve("agents/machine-0"));
        Files.writeString(directory.resolve("steward-agent.json"), stateFile);
        Files.writeString(directory.resolve("template-agent.conf"), """
                # format 2.0
                tag: machine-0
                controller: controller-00000000-0000-4000-8000-000000000001
                model: model-3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10
                upgradedToVersion: %s
                """.formatted(version));

        assertThat(run("--tag machine-0 --bootstrap unused.invalid:1")).isEqualTo(1);
        assertThat(errors.toString()).contains(cause);
        assertThat(directory.resolve("agent.conf")).doesNotExist();
    }

    private int run(String arguments) {
        return SelfRunAgentCli.commandLine()
                .setErr(new PrintWriter(errors))
                .execute(Stream.concat(Stream.of("--data-dir", dataDir.toString()), Stream.of(arguments.split(" ")))
                        .toArray(String[]::new));
    }
}
