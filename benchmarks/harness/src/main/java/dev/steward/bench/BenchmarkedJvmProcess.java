package dev.steward.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The JVM of one service or peer, whose CPU time and memory can be read. */
record BenchmarkedJvmProcess(ChildProcess process, Path log) implements AutoCloseable {
    BenchmarkedJvmProcess awaitReady() {
        process.awaitReady(() -> OwnerOnlyFiles.read(log).orElse("").contains("Caught up and working"));
        return this;
    }

    Duration cpu() {
        return ProcessHandle.of(process.pid())
                .orElseThrow()
                .info()
                .totalCpuDuration()
                .orElseThrow();
    }

    double residentMebibytes() throws IOException {
        return Long.parseLong(outputOf("ps", "-o", "rss=", "-p", Long.toString(process.pid()))) / 1024.0;
    }

    /** Returns the heap in use after a full collection. The histogram's last word is its total in bytes. */
    double liveMebibytes() throws IOException {
        String histogram = outputOf(
                ExecutableFinder.java().resolveSibling("jcmd").toString(),
                Long.toString(process.pid()),
                "GC.class_histogram");
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024.0 / 1024.0;
    }

    @Override
    public void close() {
        process.terminate();
    }

    private static String outputOf(String... command) throws IOException {
        try (var output = new ProcessBuilder(command).start().inputReader(UTF_8)) {
            return output.readAllAsString().strip();
        }
    }
}
