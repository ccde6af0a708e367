package dev.steward.sandbox.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** A running program. Every method that ends it returns only once it has ended, even on an interrupted thread. */
public final class ChildProcess {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(15);
    private static final int TAIL_LINES = 25;
    private static final int TAIL_BYTES = 16_384;

    private final String name;
    private final Process process;
    private final Path log;
    private final long logStart;

    ChildProcess(String name, Process process, Path log, long logStart) {
        this.name = name;
        this.process = process;
        this.log = log;
        this.logStart = logStart;
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Waits until {@code ready} holds. Fails as soon as the program exits, showing the end of its log. */
    public void awaitReady(BooleanSupplier ready) {
        if (!ConditionPoller.until(START_LIMIT, () -> !process.isAlive() || ready.getAsBoolean())) {
            throw failure("was not ready after " + START_LIMIT.toMinutes() + " minutes");
        }
        if (!process.isAlive()) {
            throw failure("exited with status " + process.exitValue() + " while starting");
        }
    }

    /** Waits for the program to exit with status 0. An interrupt kills it. */
    public void awaitSuccess() {
        try {
            if (process.waitFor() != 0) {
                throw failure("failed with status " + process.exitValue());
            }
        } catch (InterruptedException e) {
            kill();
            throw SandboxException.interrupted(e);
        }
    }

    /** Sends SIGTERM, and SIGKILL if that is not enough. */
    public void terminate() {
        // Process.destroy would also close the pipe whose watcher kills the program at once.
        process.toHandle().destroy();
        killAfterGrace();
    }

    /**
     * Closes the pipe to the program's watcher, as the death of this JVM would. Sends SIGKILL if that is not enough.
     */
    public void abandon() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            kill();
        }
        killAfterGrace();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    private void killAfterGrace() {
        process.onExit()
                .completeOnTimeout(process, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        kill();
    }

    private SandboxException failure(String what) {
        return new SandboxException("%s %s. The end of %s:%n%s".formatted(name, what, log, tail()));
    }

    private String tail() {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(logStart, Files.size(log) - TAIL_BYTES));
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            return lines.stream()
                    .skip(Math.max(0, lines.size() - TAIL_LINES))
                    .map(line -> "  " + line.replaceAll("[\\p{Cc}&&[^\\t]]", "?"))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            return "  (unreadable: " + e + ")";
        }
    }
}
