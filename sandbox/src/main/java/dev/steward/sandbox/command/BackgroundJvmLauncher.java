package dev.steward.sandbox.command;

import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.ExitHook;
import dev.steward.sandbox.host.SandboxException;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a command in a second JVM that outlives this one and its terminal. The command's output is relayed until it
 * has started.
 */
final class BackgroundJvmLauncher {
    /** Tells a JVM that it is the second one. */
    static final String OPTION = "--as-detached";

    private static final String STARTED = "\u0004";

    private BackgroundJvmLauncher() {}

    /**
     * Starts the command, and returns 0 once it has called {@link #releaseCaller()}. Until then, Ctrl-C stops the
     * command too.
     */
    static int start(List<String> arguments) throws InterruptedException {
        var command = new ArrayList<>(List.of(ExecutableFinder.java().toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), SandboxCommand.class.getName()));
        command.addAll(arguments);
        command.add(OPTION);
        try {
            Process child = new ProcessBuilder(ExecutableFinder.inOwnSession(command))
                    .redirectInput(new File("/dev/null"))
                    .start();
            try (var _ = ExitHook.run(() -> stop(child))) {
                Thread errors = Thread.ofPlatform().daemon().start(() -> relay(child.errorReader(), System.err));
                if (relay(child.inputReader(), System.out)) {
                    return 0;
                }
                errors.join();
                return Math.max(1, child.waitFor());
            }
        } catch (IOException e) {
            throw SandboxException.couldNot("start the sandbox in the background", e);
        }
    }

    /** Lets the first JVM exit. Later output is no longer relayed. */
    static void releaseCaller() {
        System.out.println(STARTED);
    }

    private static boolean relay(BufferedReader from, PrintStream to) {
        return from.lines().anyMatch(line -> {
            boolean started = line.equals(STARTED);
            if (!started) {
                to.println(line);
            }
            return started;
        });
    }

    private static void stop(Process child) {
        child.toHandle().destroy();
        child.onExit().join();
    }
}
