package dev.steward.system;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The specifications that one application gets in turn. The last one is valid, and the one before it may have a
 * flaw.
 *
 * @param isHurried whether each specification is sent without waiting for the report on the previous one
 */
record Route(long seed, List<Draft> earlier, Draft last, boolean isHurried) {

    /** Generates the route of a seed. Odd seeds have a flaw, and go through all flaws in turn. */
    static Route of(long seed) {
        var random = new SplittableRandom(seed);
        List<Flaw> flaws = List.copyOf(EnumSet.complementOf(EnumSet.of(Flaw.NONE)));
        Flaw flaw = seed % 2 == 0 ? Flaw.NONE : flaws.get(Math.floorMod(seed / 2, flaws.size()));
        // A default that the server fills in has a field manager after a create, and none after an update. Some
        // routes therefore have two earlier steps.
        int sound = random.nextInt(2) + (flaw == Flaw.NONE ? 1 : 0);
        var earlier = new ArrayList<Draft>();
        while (earlier.size() < sound) {
            earlier.add(new Draft(new Choices(seed, earlier.size(), ""), Flaw.NONE));
        }
        if (flaw != Flaw.NONE) {
            earlier.add(new Draft(new Choices(seed, sound, ""), flaw));
        }
        return new Route(
                seed, earlier, new Draft(new Choices(seed, earlier.size(), ""), Flaw.NONE), random.nextInt(6) == 0);
    }

    /** Returns whether the step asks for other storage than an earlier one. */
    boolean changesStorage(Draft step) {
        return before(step).stream().anyMatch(step::changesStorageOf);
    }

    boolean changesImmutableField(Draft step) {
        return before(step).stream().anyMatch(step::changesImmutableFieldOf);
    }

    private List<Draft> before(Draft step) {
        return earlier.subList(0, step.number());
    }

    @Override
    public String toString() {
        return earlier.stream().map(step -> "  " + step + "\n").collect(joining()) + "  " + last
                + (isHurried ? "\n  in a hurry" : "");
    }
}
