package dev.steward.sandbox.command;

import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.dir.ServiceRestartRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restart",
        sortOptions = false,
        description = "Restart one service from its newest build, and return once it is ready.")
final class RestartServiceCommand implements Runnable {
    @Mixin
    SandboxDirOption dir = new SandboxDirOption();

    @Option(names = "--kill", description = "End it with SIGKILL, as a crash would.")
    boolean kill;

    @Parameters(paramLabel = "SERVICE", description = "One of ${COMPLETION-CANDIDATES}.")
    @Nullable
    StewardService service;

    @Override
    public void run() {
        ServiceRestartRequest.send(dir.get(), Objects.requireNonNull(service).toString(), kill);
        System.out.println(service + " is ready again.");
    }
}
