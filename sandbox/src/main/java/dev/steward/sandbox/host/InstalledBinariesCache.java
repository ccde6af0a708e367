package dev.steward.sandbox.host;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A folder of programs that are installed once and shared by all of a user's sandboxes. */
public record InstalledBinariesCache(Path root) {
    private static final String COMPLETE = ".complete";

    // A file lock keeps out only other processes, so threads need a lock of their own.
    private static final Map<Path, Lock> THREADS = new ConcurrentHashMap<>();

    /** Fills a folder that does not exist yet. */
    @FunctionalInterface
    public interface Installer {
        void install(Path dir) throws IOException;
    }

    /** Returns the cache in the folder {@code steward} of XDG_CACHE_HOME, which is {@code ~/.cache} by default. */
    public static InstalledBinariesCache ofUser() {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return new InstalledBinariesCache(Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElse(Path.of(home, ".cache"))
                .resolve("steward"));
    }

    public boolean has(String name) {
        return Files.exists(root.resolve(name).resolve(COMPLETE));
    }

    /**
     * Returns the entry's folder, and installs it first if needed. If several callers need it at once, one installs
     * it and the others wait. An interrupted install is started again.
     */
    public Path obtain(String name, Installer installer) {
        Path dir = OwnerOnlyFiles.directory(root).resolve(name);
        if (has(name)) {
            return dir;
        }
        Lock threads = THREADS.computeIfAbsent(dir, _ -> new ReentrantLock());
        try {
            threads.lockInterruptibly();
        } catch (InterruptedException e) {
            throw SandboxException.interrupted(e);
        }
        try (var processes = FileChannel.open(root.resolve(name + ".lock"), CREATE, WRITE)) {
            processes.lock();
            if (!has(name)) {
                OwnerOnlyFiles.delete(dir);
                installer.install(dir);
                Files.createFile(dir.resolve(COMPLETE));
            }
            return dir;
        } catch (IOException e) {
            throw SandboxException.couldNot("install " + dir, e);
        } finally {
            threads.unlock();
        }
    }
}
