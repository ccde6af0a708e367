package dev.steward.sandbox.dir;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.host.Teardown;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Marks the one process that runs a sandbox. The system drops the lock when that process dies, so a process id is
 * believed only while its writer lives, and one that was recycled is never mistaken for the sandbox.
 */
public final class DirLock {
    /** Locked first, to exclude other sandboxes. */
    private static final long CLAIMED = 0;

    /** Locked once the process id is written. Onlookers test only this one, so they never fail a claim. */
    private static final long IDENTIFIED = 1;

    // A process loses its locks on a file when it closes any channel to it, so it must not look at its own.
    private static final Set<Path> HELD_HERE = new HashSet<>();

    private DirLock() {}

    /** Claims a prepared folder until the result is closed. */
    public static synchronized AutoCloseable acquire(SandboxDir dir) {
        return Teardown.unlessBuilt(teardown -> {
            try {
                Path file = lockFile(dir);
                if (!HELD_HERE.add(file)) {
                    throw alreadyRunning(dir);
                }
                teardown.add(() -> forget(file));
                FileChannel channel = FileChannel.open(file, CREATE, WRITE);
                teardown.add(channel);
                if (channel.tryLock(CLAIMED, 1, false) == null) {
                    throw alreadyRunning(dir);
                }
                PrivateFiles.write(pidFile(dir), ProcessHandle.current().pid() + "\n");
                channel.lock(IDENTIFIED, 1, false);
                return teardown;
            } catch (IOException e) {
                throw SandboxException.couldNot("lock " + dir.root(), e);
            }
        });
    }

    /** The id of the process that runs the sandbox now, if any does. */
    public static synchronized Optional<Long> holder(SandboxDir dir) {
        if (Files.notExists(pidFile(dir))) {
            return Optional.empty();
        }
        try {
            Path file = lockFile(dir);
            boolean held = HELD_HERE.contains(file) || isLocked(file);
            return held ? PrivateFiles.read(pidFile(dir)).map(Long::valueOf) : Optional.empty();
        } catch (IOException e) {
            throw SandboxException.couldNot("look into " + dir.root(), e);
        }
    }

    private static boolean isLocked(Path file) throws IOException {
        try (var channel = FileChannel.open(file, READ)) {
            return channel.tryLock(IDENTIFIED, 1, true) == null;
        }
    }

    private static synchronized void forget(Path file) {
        HELD_HERE.remove(file);
    }

    private static Path lockFile(SandboxDir dir) throws IOException {
        return dir.run().toRealPath().resolve("lock");
    }

    private static Path pidFile(SandboxDir dir) {
        return dir.run().resolve("sandbox.pid");
    }

    private static SandboxException alreadyRunning(SandboxDir dir) {
        return new SandboxException("A sandbox is already running in " + dir.root()
                + ". Stop it with down, or start another with a different --dir.");
    }
}
