package dev.steward.sandbox.command;

import dev.steward.cli.kafka.ReportLine;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.Platform;
import dev.steward.sandbox.demo.Story;
import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Take a model through its whole life in a sandbox that is deleted afterwards.")
final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "Use the cluster of this file's current context instead of starting one.")
    @Nullable
    Path kubeconfig;

    @Override
    public Integer call() throws IOException {
        long start = System.nanoTime();
        Path dir = Files.createTempDirectory("steward-demo-");
        var options = Sandbox.Options.of(SandboxCommand.home(), dir).withProgress(System.out::println);
        try (Sandbox sandbox = Sandbox.start(kubeconfig == null ? options : options.withKubeconfig(kubeconfig));
                var platform = new Platform(
                        sandbox.kafkaBootstrap(),
                        entry -> System.out.println("  report  " + ReportLine.of(entry.report())))) {
            new Story(platform, sandbox.cluster().client(), "steward-demo", System.out::println).play();
            System.out.println();
        } catch (SandboxException e) {
            throw new SandboxException(e.getMessage() + "\nThe logs are in " + new SandboxDir(dir).logs(), e);
        }
        PrivateFiles.delete(dir);
        System.out.println("Every step happened, in "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s.");
        return 0;
    }
}
