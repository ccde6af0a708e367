package dev.steward.minion.selfrun;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import dev.steward.juju.conf.InvalidConfException;
import dev.steward.juju.conf.WholeFile;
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
 * Lets one of the agents that share a data directory make changes at a time. It rests on the system's file locks, so a
 * process that dies holds nothing. For one thread at a time, besides those that {@link #view} it.
 */
final class MachineLock implements Closeable {
    private static final int HISTORY = 1000;
    /** The bytes of an agent's presence file. Others test the second, which therefore cannot stop it from starting. */
    private static final int ONLY_PROCESS = 0;

    private static final int ALIVE = 1;

    record Turn(
            AgentTag agent,
            long pid,
            String purpose,
            Instant requested,
            @Nullable Instant acquired,
            @Nullable Instant released) {}

    /** The history has the newest turn first. */
    record View(@Nullable Turn holder, List<Turn> waiters, List<Turn> history) {}

    private final Path directory;
    private final AgentTag agent;
    private final FileChannel presence;
    private final Clock clock;

    private MachineLock(Path directory, AgentTag agent, FileChannel presence, Clock clock) {
        this.directory = directory;
        this.agent = agent;
        this.presence = presence;
        this.clock = clock;
    }

    /** Refuses a second process for the same agent. */
    static MachineLock join(Path dataDir, AgentTag agent, Clock clock) throws IOException {
        Path directory = Files.createDirectories(dataDir.resolve("steward-machine-lock"));
        var presence = FileChannel.open(directory.resolve(agent + ".presence"), CREATE, WRITE);
        if (presence.tryLock(ONLY_PROCESS, 1, false) == null) {
            presence.close();
            throw new InvalidConfException("another process already runs " + agent + " in " + dataDir);
        }
        Files.deleteIfExists(directory.resolve(agent + ".turn"));
        presence.lock(ALIVE, 1, false);
        return new MachineLock(directory, agent, presence, clock);
    }

    /** Waits for the lock, unless interrupted. Close the result to release it. */
    Closeable acquire(String purpose) throws IOException {
        Path request = directory.resolve(agent + ".turn");
        long pid = ProcessHandle.current().pid();
        Instant requested = clock.instant();
        var lock = FileChannel.open(directory.resolve("lock"), CREATE, WRITE);
        Closeable leave = () -> {
            try (lock) {
                Files.deleteIfExists(request);
            }
        };
        try {
            WholeFile.write(request, Json.write(new Turn(agent, pid, purpose, requested, null, null)));
            lock.lock();
            Instant acquired = clock.instant();
            WholeFile.write(request, Json.write(new Turn(agent, pid, purpose, requested, acquired, null)));
            return () -> {
                try (leave) {
                    remember(new Turn(agent, pid, purpose, requested, acquired, clock.instant()));
                }
            };
        } catch (IOException e) {
            leave.close();
            throw e;
        }
    }

    synchronized View view() throws IOException {
        var turns = new ArrayList<Turn>();
        try (var requests = Files.newDirectoryStream(directory, "*.turn")) {
            for (Path request : requests) {
                for (Turn turn : turnsIn(request)) {
                    if (isAlive(turn.agent())) {
                        turns.add(turn);
                    }
                }
            }
        }
        turns.sort(comparing(Turn::requested));
        return new View(
                turns.stream()
                        .filter(turn -> turn.acquired() != null)
                        .findFirst()
                        .orElse(null),
                turns.stream().filter(turn -> turn.acquired() == null).toList(),
                turnsIn(directory.resolve("history")));
    }

    @Override
    public void close() throws IOException {
        presence.close();
    }

    private void remember(Turn turn) throws IOException {
        Path history = directory.resolve("history");
        WholeFile.write(
                history,
                Stream.concat(Stream.of(turn), turnsIn(history).stream())
                        .limit(HISTORY)
                        .map(Json::write)
                        .collect(joining("\n", "", "\n")));
    }

    private boolean isAlive(AgentTag other) throws IOException {
        // Closing a second channel to its own file would release this process's locks on it.
        if (other.equals(agent)) {
            return true;
        }
        try (var channel = FileChannel.open(directory.resolve(other + ".presence"))) {
            return channel.tryLock(ALIVE, 1, true) == null;
        }
    }

    /** These files are only for people to look at, so one that is gone or damaged must not stop a migration. */
    private static List<Turn> turnsIn(Path file) throws IOException {
        try {
            return Files.readAllLines(file).stream()
                    .map(line -> Json.read(line, Turn.class))
                    .toList();
        } catch (NoSuchFileException | CharacterCodingException | JacksonException _) {
            return List.of();
        }
    }
}
