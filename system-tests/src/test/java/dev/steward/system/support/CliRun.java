package dev.steward.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.StewardCli;
import dev.steward.sandbox.Sandbox;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command-line client in this JVM, by default against the shared sandbox. */
public record CliRun(int status, String out, String err) {
    /** Runs the client. {@code line} is split at spaces, and each of {@code more} is one further argument. */
    public static CliRun of(String line, Object... more) {
        return against(SharedSandbox.sandbox(), line, more);
    }

    public static CliRun against(Sandbox sandbox, String line, Object... more) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = StewardCli.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.of(
                                Stream.of(line.split(" ")),
                                Stream.of(more).map(String::valueOf),
                                Stream.of("--bootstrap", sandbox.kafkaBootstrap()))
                        .flatMap(words -> words)
                        .toArray(String[]::new));
        return new CliRun(status, out.toString(), err.toString());
    }

    /** Asserts the exit status, and returns all output. */
    public String expectExit(int expected) {
        assertThat(status).as("%s%s", out, err).isEqualTo(expected);
        return out + err;
    }

    public JsonNode json() {
        expectExit(0);
        return JsonMapper.shared().readTree(out);
    }
}
