package dev.steward.simulation;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The only source of randomness in one simulation. */
final class SeededRandom implements RandomGenerator {
    private final RandomGenerator source;
    private boolean injectsFaults = true;

    SeededRandom(long seed) {
        source = new SplittableRandom(seed);
    }

    @Override
    public long nextLong() {
        return source.nextLong();
    }

    boolean oneIn(int times) {
        return nextInt(times) == 0;
    }

    <T> T among(List<T> choices) {
        return choices.get(nextInt(choices.size()));
    }

    /** Returns whether to inject a fault now. It never does while faults are switched off. */
    boolean fault(int oneIn) {
        return injectsFaults && oneIn(oneIn);
    }

    boolean injectsFaults() {
        return injectsFaults;
    }

    void setFaults(boolean enabled) {
        injectsFaults = enabled;
    }
}
