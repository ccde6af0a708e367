package dev.steward.simulation;

import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** All the chance in one run of the simulation, and its time. */
final class Chance {
    Instant now = Instant.parse("2027-01-01T00:00:00Z");
    /** While this holds, things go wrong. */
    boolean stormy = true;

    private final RandomGenerator random;

    Chance(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    boolean fault(int oneIn) {
        return stormy && oneIn(oneIn);
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }
}
