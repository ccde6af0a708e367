package dev.steward.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.steward.events.input.Event;
import dev.steward.runtime.work.Reconciler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.LoggerFactory;

/**
 * Plays histories on the four services' real event handlers and reconcilers. {@code steward.histories} says how many,
 * and {@code steward.seed} from which seed on.
 */
class SimulationTest {
    private static final int DEFAULT_HISTORIES = 1000;
    private static final int SCHEDULES_PER_SHRINK = 100;
    private static final int SCHEDULES_PER_DEFECT = 5000;
    private static final int TRACED_LINES = 500;
    private static final Logger PROVISIONER_LOG = (Logger) LoggerFactory.getLogger("dev.steward.provisioner");

    private record Failure(List<Event> history, long seed, Throwable cause) {
        String rule() {
            return String.valueOf(cause.getMessage()).split(":", 2)[0];
        }
    }

    @BeforeAll
    static void silenceWarningsAboutInjectedFaults() {
        PROVISIONER_LOG.setLevel(Level.ERROR);
    }

    @AfterAll
    static void restoreWarnings() {
        PROVISIONER_LOG.setLevel(null);
    }

    @Test
    void everyHistoryKeepsTheInvariantsConvergesAndFallsSilent() {
        long first = Long.getLong("steward.seed", 0);
        long end = first + Long.getLong("steward.histories", DEFAULT_HISTORIES);
        long start = System.nanoTime();
        var next = new AtomicLong(first);
        var played = new AtomicLong();
        var reached = new ConcurrentSkipListMap<SimulationCoverageGoal, Long>();
        var failures = new ConcurrentSkipListMap<Long, Failure>();
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(_ -> {
                    for (long seed;
                            failures.isEmpty() && (seed = next.getAndIncrement()) < end;
                            played.incrementAndGet()) {
                        play(
                                        EventHistoryGenerator.generate(seed),
                                        seed,
                                        it -> it,
                                        it -> reached.merge(it, 1L, Long::sum))
                                .ifPresent(failure -> failures.put(failure.seed(), failure));
                    }
                });
        System.out.println("Played " + played + " histories in "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s. They came to " + reached);
        if (!failures.isEmpty()) {
            Failure shrunk = shrink(failures.firstEntry().getValue());
            throw new AssertionError(
                    "With -Dsteward.seed=" + failures.firstKey() + ". Shrunk to this:\n" + describe(shrunk),
                    shrunk.cause());
        }
        assertThat(played.get()).isPositive();
        if (played.get() >= DEFAULT_HISTORIES) {
            assertThat(reached).containsOnlyKeys(SimulationCoverageGoal.values());
        }
    }

    @Test
    void oneSeedAlwaysGivesTheSameSteps() {
        for (long seed = 0; seed < 20; seed++) {
            assertThat(traceOf(seed)).isNotEmpty().isEqualTo(traceOf(seed));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenReconcilerIsNoticed(BrokenReconciler.Defect defect) {
        Stream<Failure> failures = LongStream.range(0, SCHEDULES_PER_DEFECT)
                .mapToObj(seed -> play(defect.history, seed, it -> new BrokenReconciler(it, defect), _ -> {}))
                .flatMap(Optional::stream)
                .filter(failure -> failure.cause() instanceof AssertionError);

        assertThat(failures.anyMatch(failure -> failure.rule().startsWith(defect.rule)))
                .as("some schedule breaks the rule '%s'", defect.rule)
                .isTrue();
    }

    private static Optional<Failure> play(
            List<Event> history,
            long seed,
            UnaryOperator<Reconciler> defect,
            Consumer<SimulationCoverageGoal> reached) {
        var simulation = new Simulation(history, seed, defect, _ -> {});
        try {
            simulation.play();
            simulation.situations.forEach(reached);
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
                    .mapToObj(seed -> play(without, seed, it -> it, _ -> {}))
                    .flatMap(Optional::stream)
                    .filter(failure -> failure.rule().equals(found.rule()))
                    .findFirst()
                    .orElse(smallest);
        }
        return smallest;
    }

    private static List<String> traceOf(long seed) {
        var lines = new ArrayList<String>();
        new Simulation(EventHistoryGenerator.generate(seed), seed, it -> it, line -> lines.add(line.get())).play();
        return lines;
    }

    private static String describe(Failure failure) {
        var lines = new ArrayList<String>();
        assertThatThrownBy(
                new Simulation(failure.history(), failure.seed(), it -> it, line -> lines.add(line.get()))::play);
        return String.join("\n", lines.subList(0, Math.min(lines.size(), TRACED_LINES)))
                .replaceAll("(?s)-----BEGIN.*?END CERTIFICATE-----\n?", "")
                .replace("00000000-0000-4000-8000-00000000000", "");
    }
}
