package dev.steward.sandbox.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds a {@link ChildProcess}. The program gets only the environment that is given here. It does not receive the
 * terminal's Ctrl-C, and it ends when this JVM ends, even by SIGKILL.
 */
public final class ChildProcessBuilder {
    /**
     * Starts a watcher in the program's process group, which reads a pipe from this JVM. The pipe closes when the
     * JVM or the program ends, and the watcher then signals the group. While the watcher is a member, the group's id
     * cannot be reused.
     */
    private static final String LIFELINE = """
            exec 3<&0 </dev/null
            /bin/sh -c 'read -r _; kill "-$1" "-$2"' lifeline "$1" "$$" <&3 >/dev/null 2>&1 &
            shift
            exec "$@" 3<&-
            """;

    private final String name;
    private final Path dir;
    private final Path log;
    private final List<String> command = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private String lifelineSignal = "KILL";

    /**
     * Describes a program that runs in {@code dir}, appends its output to {@code log}, and is called {@code name} in
     * messages.
     */
    public ChildProcessBuilder(String name, Path dir, Path log) {
        this.name = name;
        this.dir = dir;
        this.log = log;
    }

    /** Appends words to the command line. No shell interprets them. */
    public ChildProcessBuilder with(Object... words) {
        for (Object word : words) {
            command.add(word.toString());
        }
        return this;
    }

    public ChildProcessBuilder environment(Map<String, String> variables) {
        environment.putAll(variables);
        return this;
    }

    /** Sets the signal that the program gets when this JVM ends or abandons it. The default is KILL. */
    public ChildProcessBuilder whenAbandoned(String signal) {
        lifelineSignal = signal;
        return this;
    }

    public ChildProcess start() {
        var words = new ArrayList<>(List.of("/bin/sh", "-c", LIFELINE, name, lifelineSignal));
        words.addAll(command);
        var builder = new ProcessBuilder(ExecutableFinder.inOwnSession(words))
                .directory(dir.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            long logStart = Files.exists(log) ? Files.size(log) : 0;
            return new ChildProcess(name, builder.start(), log, logStart);
        } catch (IOException e) {
            throw SandboxException.couldNot("start " + name, e);
        }
    }
}
