package dev.steward.minion.selfrun;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import dev.steward.juju.conf.AtomicFileWriter;
import dev.steward.juju.conf.InvalidAgentConfException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Lets only one of the agents that share a data directory make changes at a time. It uses the system's file locks, which
 * are released when a process dies. One thread at a time may acquire it, and any thread may call {@link #view}.
 */
final class MachineFileLock implements Closeable {
    private static final int MAX_HISTORY = 1000;
    // An agent locks two bytes of its presence file. The first keeps out a second process for the same agent.
    // Other agents probe only the second, so that a probe never makes a starting agent think that it already runs.
    private static final int SINGLE_PROCESS_BYTE = 0;

    private static final int LIVENESS_BYTE = 1;

    record LockRequest(
            AgentTag agent,
            long pid,
            String purpose,
            Instant requested,
            @Nullable Instant acquired,
            @Nullable Instant released) {}

    /** Who holds the lock, who waits for it, and the finished requests with the newest first. */
    record View(@Nullable LockRequest holder, List<LockRequest> waiters, List<LockRequest> history) {}

    private final Path directory;
    private final AgentTag agent;
    private final FileChannel presence;
    private final Clock clock;

    private MachineFileLock(Path directory, AgentTag agent, FileChannel presence, Clock clock) {
        this.directory = directory;
        this.agent = agent;
        this.presence = presence;
        this.clock = clock;
    }

    /** Registers the agent in the data directory, and fails if another process already runs that agent. */
    static MachineFileLock join(Path dataDir, AgentTag agent, Clock clock) throws IOException {
        Path directory = Files.createDirectories(dataDir.resolve("steward-machine-lock"));
        var presence = FileChannel.open(directory.resolve(agent + ".presence"), CREATE, WRITE);
        if (presence.tryLock(SINGLE_PROCESS_BYTE, 1, false) == null) {
            presence.close();
            throw new InvalidAgentConfException("another process already runs " + agent + " in " + dataDir);
        }
        Files.deleteIfExists(directory.resolve(agent + ".turn"));
        presence.lock(LIVENESS_BYTE, 1, false);
        return new MachineFileLock(directory, agent, presence, clock);
    }

    /** Waits for the lock, unless interrupted. Close the result to release it. */
    Closeable acquire(String purpose) throws IOException {
        Path requestFile = directory.resolve(agent + ".turn");
        long pid = ProcessHandle.current().pid();
        Instant requested = clock.instant();
        var lock = FileChannel.open(directory.resolve("lock"), CREATE, WRITE);
        Closeable release = () -> {
            try (lock) {
                Files.deleteIfExists(requestFile);
            }
        };
        try {
            AtomicFileWriter.write(
                    requestFile, Json.write(new LockRequest(agent, pid, purpose, requested, null, null)));
            lock.lock();
            Instant acquired = clock.instant();
            AtomicFileWriter.write(
                    requestFile, Json.write(new LockRequest(agent, pid, purpose, requested, acquired, null)));
            return () -> {
                try (release) {
                    addToHistory(new LockRequest(agent, pid, purpose, requested, acquired, clock.instant()));
                }
            };
        } catch (IOException e) {
            release.close();
            throw e;
        }
    }

    synchronized View view() throws IOException {
        var requests = new ArrayList<LockRequest>();
        try (var requestFiles = Files.newDirectoryStream(directory, "*.turn")) {
            for (Path requestFile : requestFiles) {
                for (LockRequest request : requestsIn(requestFile)) {
                    if (isAlive(request.agent())) {
                        requests.add(request);
                    }
                }
            }
        }
        requests.sort(comparing(LockRequest::requested));
        return new View(
                requests.stream()
                        .filter(request -> request.acquired() != null)
                        .findFirst()
                        .orElse(null),
                requests.stream().filter(request -> request.acquired() == null).toList(),
                requestsIn(directory.resolve("history")));
    }

    @Override
    public void close() throws IOException {
        presence.close();
    }

    private void addToHistory(LockRequest request) throws IOException {
        Path history = directory.resolve("history");
        AtomicFileWriter.write(
                history,
                Stream.concat(Stream.of(request), requestsIn(history).stream())
                        .limit(MAX_HISTORY)
                        .map(Json::write)
                        .collect(joining("\n", "", "\n")));
    }

    private boolean isAlive(AgentTag other) throws IOException {
        // Closing a second channel to its own file would release this process's locks on it.
        if (other.equals(agent)) {
            return true;
        }
        try (var channel = FileChannel.open(directory.resolve(other + ".presence"))) {
            return channel.tryLock(LIVENESS_BYTE, 1, true) == null;
        }
    }

    /** Returns nothing for a missing or damaged file. These files only inform people, and must not stop a migration. */
    private static List<LockRequest> requestsIn(Path file) throws IOException {
        try {
            return Files.readAllLines(file).stream()
                    .map(line -> Json.read(line, LockRequest.class))
                    .toList();
        } catch (NoSuchFileException | CharacterCodingException | JacksonException _) {
            return List.of();
        }
    }
}
