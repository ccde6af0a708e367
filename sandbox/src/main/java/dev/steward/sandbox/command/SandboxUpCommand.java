package dev.steward.sandbox.command;

import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.dir.EnvFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        sortOptions = false,
        description = "Start Kafka, PostgreSQL, Kubernetes and the services on this machine.")
final class SandboxUpCommand implements Callable<Integer> {
    @Option(names = "--detach", description = "Return once all is ready, and keep it running until down.")
    boolean detach;

    @Mixin
    SandboxDirOption dir = new SandboxDirOption();

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "Use the cluster of this file's current context instead of starting one.")
    @Nullable
    Path kubeconfig;

    @Option(
            names = "--only",
            paramLabel = "SERVICE",
            description = "Run only this service; may be repeated. One of ${COMPLETION-CANDIDATES}.")
    List<StewardService> only = new ArrayList<>();

    @Option(names = BackgroundJvmLauncher.OPTION, hidden = true)
    boolean detached;

    @Override
    public Integer call() throws InterruptedException {
        if (detach) {
            return BackgroundJvmLauncher.start(arguments());
        }
        var options =
                Sandbox.Options.of(SandboxCommand.home(), dir.get().root()).withProgress(System.out::println);
        options = kubeconfig == null ? options : options.withKubeconfig(kubeconfig);
        options = only.isEmpty() ? options : options.withServices(Set.copyOf(only));
        try (Sandbox sandbox = Sandbox.start(options)) {
            System.out.print(nextSteps(sandbox.cluster().source().kubectl()));
            if (detached) {
                BackgroundJvmLauncher.releaseCaller();
            }
            // Wait until a signal ends the JVM, which closes the sandbox.
            Thread.currentThread().join();
        }
        return 0;
    }

    private List<String> arguments() {
        var arguments = new ArrayList<>(List.of("up"));
        if (dir.chosen != null) {
            arguments.add("--dir=" + dir.chosen);
        }
        if (kubeconfig != null) {
            arguments.add("--kubeconfig=" + kubeconfig);
        }
        only.forEach(service -> arguments.add("--only=" + service));
        return arguments;
    }

    private String nextSteps(Optional<Path> kubectl) {
        String steward = EnvFile.word(System.getProperty("steward.command", "./steward"));
        String down = steward + " down" + dir.asArgument();
        return """

                Steward is ready. To use it from %s:
                  set -a; . %s; set +a
                  %s help
                  %s get namespaces
                  psql "${STEWARD_DATABASE_URL#jdbc:}"
                Logs are in %s. Stop with %s
                """.formatted(
                        detached ? "a shell" : "another shell",
                        EnvFile.word(dir.get().env()),
                        steward,
                        kubectl.map(EnvFile::word).orElse("kubectl"),
                        dir.get().logs(),
                        detached ? down : "Ctrl-C or " + down);
    }
}
