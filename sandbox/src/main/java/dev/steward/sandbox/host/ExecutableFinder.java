package dev.steward.sandbox.host;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the programs of this machine. */
public final class ExecutableFinder {
    private ExecutableFinder() {}

    public static Optional<Path> find(String name) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .filter(dir -> !dir.isEmpty())
                .map(dir -> Path.of(dir, name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Returns the {@code java} program of the running JVM. */
    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /**
     * Wraps the command so that it runs in a session of its own, where the terminal's signals do not reach it. It
     * keeps its process id.
     */
    public static List<String> inOwnSession(List<String> command) {
        // macOS has Perl but no setsid.
        var whole = new ArrayList<>(find("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("perl", "-MPOSIX", "-e", "POSIX::setsid(); exec {$ARGV[0]} @ARGV", "--")));
        whole.addAll(command);
        return whole;
    }
}
