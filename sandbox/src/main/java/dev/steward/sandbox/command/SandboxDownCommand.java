package dev.steward.sandbox.command;

import dev.steward.sandbox.dir.SandboxDirectoryLock;
import dev.steward.sandbox.host.ConditionPoller;
import dev.steward.sandbox.host.SandboxException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Stops a sandbox. Only its own process needs a signal, because everything that it started ends with it. */
@Command(name = "down", description = "Stop all that up started. The data stays.")
final class SandboxDownCommand implements Runnable {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    @Mixin
    SandboxDirOption dir = new SandboxDirOption();

    @Override
    public void run() {
        Optional<Long> holder = SandboxDirectoryLock.holder(dir.get());
        if (holder.isEmpty()) {
            System.out.println("No sandbox is running in " + dir.get().root() + ".");
            return;
        }
        if (!endsAfter(ProcessHandle::destroy, holder) && !endsAfter(ProcessHandle::destroyForcibly, holder)) {
            throw new SandboxException("The sandbox's process " + holder.get() + " did not stop.");
        }
        System.out.println("Stopped the sandbox. Its data stays in " + dir.get().root() + ".");
    }

    private boolean endsAfter(Consumer<ProcessHandle> signal, Optional<Long> holder) {
        // Take the handle before checking the lock. If the lock is still held then, the process id has not been
        // reused.
        holder.flatMap(ProcessHandle::of).filter(_ -> stillRuns(holder)).ifPresent(signal);
        return ConditionPoller.until(TIMEOUT, () -> !stillRuns(holder));
    }

    private boolean stillRuns(Optional<Long> holder) {
        return SandboxDirectoryLock.holder(dir.get()).equals(holder);
    }
}
