package dev.steward.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Runs programs such as helm and kubectl. */
public final class ShellCommands {
    /** Runs kubectl as {@link #run} does. The arguments are split at spaces. */
    public static String kubectl(String arguments) {
        return run((Object[]) ("kubectl " + arguments).split(" "));
    }

    public static String kubectlExpectingFailure(String arguments) {
        return runExpectingFailure((Object[]) ("kubectl " + arguments).split(" "));
    }

    private ShellCommands() {}

    /** Runs the command, asserts that it succeeds, and returns its output. */
    public static String run(Object... words) {
        return run(true, words);
    }

    /** Runs the command, asserts that it fails, and returns its output. */
    public static String runExpectingFailure(Object... words) {
        return run(false, words);
    }

    private static String run(boolean succeeds, Object[] words) {
        try {
            Process process = new ProcessBuilder(
                            Stream.of(words).map(String::valueOf).toList())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue() == 0)
                    .as("%s: %s", List.of(words), output)
                    .isEqualTo(succeeds);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
