package dev.steward.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Runs programs such as helm and kubectl. */
final class Shell {
    /** Runs kubectl as {@link #run} does. The arguments are split at spaces. */
    static String kubectl(String arguments) {
        return run((Object[]) ("kubectl " + arguments).split(" "));
    }

    static String kubectlExpectingFailure(String arguments) {
        return refusal((Object[]) ("kubectl " + arguments).split(" "));
    }

    private Shell() {}

    /** Runs the command, asserts that it succeeds, and returns its output. */
    static String run(Object... words) {
        return run(true, words);
    }

    /** Runs the command, asserts that it fails, and returns its output. */
    static String refusal(Object... words) {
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
