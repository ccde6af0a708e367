package dev.steward.system.route;

import java.util.SplittableRandom;

/**
 * The seeded random choices from which one specification of a route is generated. Each choice has a name. Most
 * choices come out as in the previous step, so that a route has small changes as well as large ones.
 *
 * @param scope the prefix of each name, such as the object that the choice is about
 */
record SeededSpecificationChoices(long seed, int step, String scope) {
    /** The option that leaves a field out. */
    static final String ABSENT = "";

    private static final double[] RATES_OF_CHANGE = {0.15, 0.5, 1};
    private static final double RARELY = 0.1;

    SeededSpecificationChoices in(String part) {
        return new SeededSpecificationChoices(seed, step, scope + part + ".");
    }

    String oneOf(String name, String... options) {
        return options[draw(name, 1).nextInt(options.length)];
    }

    /**
     * Chooses an option that rarely differs from the previous step's. Use it for immutable fields: changing one
     * forces a removal, which would hide all other changes of the step.
     */
    String rarelyChanging(String name, String... options) {
        return options[draw(name, RARELY).nextInt(options.length)];
    }

    /** Returns true in the given percentage of specifications. */
    boolean has(String name, int percent) {
        return draw(name, 0.5).nextInt(100) < percent;
    }

    /**
     * Returns one entry of a YAML flow mapping, with its trailing comma. Returns an empty string if {@link #ABSENT}
     * is chosen.
     */
    String field(String name, String... options) {
        return entry(name, oneOf(name, options));
    }

    /** Returns an entry as {@link #field} does, but leaving the field out is one more option. */
    String optional(String name, String... options) {
        int chosen = draw(name, 1).nextInt(options.length + 1);
        return entry(name, chosen == options.length ? ABSENT : options[chosen]);
    }

    static String entry(String name, String value) {
        return value.isEmpty() ? "" : name + ": " + value + ", ";
    }

    private SplittableRandom draw(String name, double weight) {
        int drawnAt = step;
        while (drawnAt > 0 && random(drawnAt, "changes " + scope + name).nextDouble() >= rate(drawnAt) * weight) {
            drawnAt--;
        }
        return random(drawnAt, scope + name);
    }

    private double rate(int at) {
        return RATES_OF_CHANGE[random(at, "rate").nextInt(RATES_OF_CHANGE.length)];
    }

    private SplittableRandom random(int at, String name) {
        return new SplittableRandom(new SplittableRandom(seed * 16 + at).nextLong() ^ name.hashCode());
    }
}
