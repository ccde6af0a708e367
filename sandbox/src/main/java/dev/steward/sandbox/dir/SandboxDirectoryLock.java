package dev.steward.sandbox.dir;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * A file lock that marks the one process that runs a sandbox. The operating system drops the lock when that process
 * dies. The process id in the folder is trusted only while the lock is held, so a reused id is never mistaken for
 * the sandbox.
 */
public final class SandboxDirectoryLock {
    /** This byte of the file is locked first, and keeps other sandboxes out. */
    private static final long CLAIMED = 0;

    /**
     * This byte is locked once the process id is written. Other commands test only this byte, so they never make a
     * starting sandbox fail.
     */
    private static final long IDENTIFIED = 1;

    // A process loses its locks on a file when it closes any channel to that file, so it must not test its own
    // locks.
    private static final Set<Path> HELD_BY_THIS_JVM = new HashSet<>();

    private SandboxDirectoryLock() {}

    /** Locks a prepared folder until the result is closed. */
    public static synchronized AutoCloseable acquire(SandboxDir dir) {
        return CloseableStack.closeOnFailure(resources -> {
            try {
                Path file = lockFile(dir);
                if (!HELD_BY_THIS_JVM.add(file)) {
                    throw alreadyRunning(dir);
                }
                resources.add(() -> forget(file));
                FileChannel channel = FileChannel.open(file, CREATE, WRITE);
                resources.add(channel);
                if (channel.tryLock(CLAIMED, 1, false) == null) {
                    throw alreadyRunning(dir);
                }
                OwnerOnlyFiles.write(pidFile(dir), ProcessHandle.current().pid() + "\n");
                channel.lock(IDENTIFIED, 1, false);
                return resources;
            } catch (IOException e) {
                throw SandboxException.couldNot("lock " + dir.root(), e);
            }
        });
    }

    /** Returns the id of the process that is running the sandbox, if there is one. */
    public static synchronized Optional<Long> holder(SandboxDir dir) {
        if (Files.notExists(pidFile(dir))) {
            return Optional.empty();
        }
        try {
            Path file = lockFile(dir);
            boolean held = HELD_BY_THIS_JVM.contains(file) || isLocked(file);
            return held ? OwnerOnlyFiles.read(pidFile(dir)).map(Long::valueOf) : Optional.empty();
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
        HELD_BY_THIS_JVM.remove(file);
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
