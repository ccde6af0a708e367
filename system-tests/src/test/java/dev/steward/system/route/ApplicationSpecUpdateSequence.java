package dev.steward.system.route;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The specifications that one application gets in turn. The last one is valid, and the one before it may have a
 * flaw.
 *
 * @param skipsWaiting whether each specification is sent without waiting for the report on the previous one
 */
record ApplicationSpecUpdateSequence(
        long seed, List<RandomApplicationSpec> earlier, RandomApplicationSpec last, boolean skipsWaiting) {

    /** Generates the route of a seed. Odd seeds have a flaw, and go through all flaws in turn. */
    static ApplicationSpecUpdateSequence of(long seed) {
        var random = new SplittableRandom(seed);
        List<InjectedApplicationSpecFlaw> flaws =
                List.copyOf(EnumSet.complementOf(EnumSet.of(InjectedApplicationSpecFlaw.NONE)));
        InjectedApplicationSpecFlaw flaw =
                seed % 2 == 0 ? InjectedApplicationSpecFlaw.NONE : flaws.get(Math.floorMod(seed / 2, flaws.size()));
        // A default that the server fills in has a field manager after a create, and none after an update. Some
        // routes therefore have two earlier steps.
        int valid = random.nextInt(2) + (flaw == InjectedApplicationSpecFlaw.NONE ? 1 : 0);
        var earlier = new ArrayList<RandomApplicationSpec>();
        while (earlier.size() < valid) {
            earlier.add(new RandomApplicationSpec(
                    new SeededSpecificationChoices(seed, earlier.size(), ""), InjectedApplicationSpecFlaw.NONE));
        }
        if (flaw != InjectedApplicationSpecFlaw.NONE) {
            earlier.add(new RandomApplicationSpec(new SeededSpecificationChoices(seed, valid, ""), flaw));
        }
        return new ApplicationSpecUpdateSequence(
                seed,
                earlier,
                new RandomApplicationSpec(
                        new SeededSpecificationChoices(seed, earlier.size(), ""), InjectedApplicationSpecFlaw.NONE),
                random.nextInt(6) == 0);
    }

    /** Returns whether the step asks for other storage than an earlier one. */
    boolean changesStorage(RandomApplicationSpec step) {
        return before(step).stream().anyMatch(step::changesStorageOf);
    }

    boolean changesImmutableField(RandomApplicationSpec step) {
        return before(step).stream().anyMatch(step::changesImmutableFieldOf);
    }

    private List<RandomApplicationSpec> before(RandomApplicationSpec step) {
        return earlier.subList(0, step.position());
    }

    @Override
    public String toString() {
        return earlier.stream().map(step -> "  " + step + "\n").collect(joining()) + "  " + last
                + (skipsWaiting ? "\n  in a hurry" : "");
    }
}
