package dev.steward.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.input.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Plays histories on the four services' real rules. {@code steward.histories} says how many, {@code steward.seconds} for
 * how long at most, and {@code steward.seed} from which seed on.
 */
class SimulationTest {
    private static final int SCHEDULES_PER_SHRINK = 300;

    private record Failure(List<Event> history, long seed, Throwable cause) {
        String rule() {
            return String.valueOf(cause.getMessage()).split(":", 2)[0];
        }
    }

    @Test
    void everyHistoryKeepsTheInvariantsConvergesAndFallsSilent() {
        long first = Long.getLong("steward.seed", 0);
        long start = System.nanoTime();
        Duration limit = Duration.ofSeconds(Long.getLong("steward.seconds", Integer.MAX_VALUE));
        var next = new AtomicLong(first);
        var played = new AtomicLong();
        long end = first + Long.getLong("steward.histories", 1000);
        var failures = new ConcurrentSkipListMap<Long, Failure>();

        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(_ -> {
                    for (long seed;
                            failures.isEmpty()
                                    && System.nanoTime() - start < limit.toNanos()
                                    && (seed = next.getAndIncrement()) < end;
                            played.incrementAndGet()) {
                        play(History.of(seed), seed).ifPresent(failure -> failures.put(failure.seed(), failure));
                    }
                });

        System.out.println("Played " + played + " histories in "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
        if (!failures.isEmpty()) {
            Failure shrunk = shrink(failures.firstEntry().getValue());
            throw new AssertionError(
                    "With -Dsteward.seed=" + failures.firstKey() + ". Shrunk to this:\n" + tell(shrunk),
                    shrunk.cause());
        }
        assertThat(played.get()).isPositive();
    }

    private static Optional<Failure> play(List<Event> history, long seed) {
        try {
            new Simulation(history, seed, _ -> {}).play();
            return Optional.empty();
        } catch (AssertionError | RuntimeException e) {
            return Optional.of(new Failure(history, seed, e));
        }
    }

    /** Leaves out each event that the failure can do without, under one schedule or another. */
    private static Failure shrink(Failure found) {
        Failure smallest = found;
        for (Event event : found.history().reversed()) {
            List<Event> without = smallest.history().stream()
                    .filter(other -> !other.equals(event))
                    .toList();
            smallest = LongStream.range(smallest.seed(), smallest.seed() + SCHEDULES_PER_SHRINK)
                    .mapToObj(seed -> play(without, seed))
                    .flatMap(Optional::stream)
                    .filter(failure -> failure.rule().equals(found.rule()))
                    .findFirst()
                    .orElse(smallest);
        }
        return smallest;
    }

    private static String tell(Failure failure) {
        var lines = new ArrayList<String>();
        assertThatThrownBy(
                () -> new Simulation(failure.history(), failure.seed(), line -> lines.add(line.get())).play());
        return String.join("\n", lines.subList(0, Math.min(lines.size(), 500)))
                .replaceAll("(?s)-----BEGIN.*?END CERTIFICATE-----\n?", "")
                .replace("00000000-0000-4000-8000-00000000000", "");
    }
}
