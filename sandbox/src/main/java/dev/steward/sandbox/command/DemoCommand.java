package dev.steward.sandbox.command;

import dev.steward.cli.view.StatusReportLineFormatter;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.DemoScenario;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.server.ClusterProvider;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        sortOptions = false,
        description = "Take a model through its whole life, by default in a sandbox that is deleted afterwards.")
final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "Use the cluster of this file's current context instead of starting one.")
    @Nullable
    Path kubeconfig;

    @Option(
            names = "--bootstrap",
            paramLabel = "HOST:PORT",
            description = "Start nothing, and use the Steward that reads this Kafka. --kubeconfig names its cluster.")
    @Nullable
    String bootstrap;

    @Option(
            names = "--listen",
            paramLabel = "HOST",
            description = "Where the services can reach the demo's stand-in controllers. Default: loopback.")
    InetAddress listen = InetAddress.getLoopbackAddress();

    @Override
    public Integer call() throws IOException {
        if (bootstrap != null && kubeconfig == null) {
            throw new SandboxException("--bootstrap needs --kubeconfig, for the cluster that this Steward manages.");
        }
        if (listen.isAnyLocalAddress()) {
            throw new SandboxException("--listen needs one address, which the services are told to dial.");
        }
        long start = System.nanoTime();
        Path dir = Files.createTempDirectory("steward-demo-");
        if (bootstrap != null && kubeconfig != null) {
            playAgainst(bootstrap, kubeconfig, dir);
        } else {
            playInSandbox(dir);
        }
        System.out.println("Every step happened, in "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s.");
        return 0;
    }

    private void playInSandbox(Path dir) {
        var options = Sandbox.Options.of(SandboxCommand.home(), dir).withProgress(System.out::println);
        try (Sandbox sandbox = Sandbox.start(kubeconfig == null ? options : options.withKubeconfig(kubeconfig))) {
            play(sandbox.kafkaBootstrap(), sandbox.cluster());
        } catch (SandboxException e) {
            throw new SandboxException(e.getMessage() + "\nThe logs are in " + new SandboxDir(dir).logs(), e);
        }
        OwnerOnlyFiles.delete(dir);
    }

    private void playAgainst(String kafka, Path file, Path dir) {
        try (RunningKubernetesCluster cluster = ClusterProvider.given(file).open(dir)) {
            play(kafka, cluster);
        } finally {
            OwnerOnlyFiles.delete(dir);
        }
    }

    /** Plays the demo under a new model name, so that a model left by an interrupted demo is not in the way. */
    private void play(String kafka, RunningKubernetesCluster cluster) {
        var begun = new AtomicBoolean();
        try (var platform = new EventAndReportClient(kafka, entry -> {
            if (begun.get()) {
                System.out.println("  report  " + StatusReportLineFormatter.of(entry.report()));
            }
        })) {
            platform.catchUp();
            begun.set(true);
            String name = "steward-demo-" + UUID.randomUUID().toString().substring(0, 4);
            new DemoScenario(SandboxCommand.home(), platform, cluster.client(), name, System.out::println).play(listen);
            System.out.println();
        } catch (KafkaException e) {
            throw new SandboxException(String.valueOf(e.getMessage()), e);
        }
    }
}
