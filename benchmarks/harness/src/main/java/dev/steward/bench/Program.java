package dev.steward.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** A contender's JVM. */
record Program(ChildProcess process, Path log) implements AutoCloseable {
    Program ready() {
        process.awaitReady(() -> PrivateFiles.read(log).orElse("").contains("Caught up and working"));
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
        try (var output = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid()))
                .start()
                .inputReader(UTF_8)) {
            return Long.parseLong(output.readAllAsString().strip()) / 1024.0;
        }
    }

    @Override
    public void close() {
        process.terminate();
    }
}
