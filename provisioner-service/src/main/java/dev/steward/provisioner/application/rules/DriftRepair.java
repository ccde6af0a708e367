package dev.steward.provisioner.application.rules;

import java.time.Duration;
import java.time.Instant;

/**
 * A change by someone else that Steward has undone. The names of these components are the stored format.
 *
 * @param object its kind and name
 * @param change who did what, as in {@code kubectl-edit changed spec.replicas}
 * @param inARow how often the object has been repaired without a pause
 * @param last when that was last done
 */
public record DriftRepair(String object, String change, int inARow, Instant last) {
    /** This many repairs in a row count as a fight with another controller. A person who tries a few times stays below it. */
    private static final int FIGHT = 5;

    /** If a repair holds this long, the count starts again. An autoscaler acts every 15 seconds. */
    private static final Duration HOLDS_AFTER = Duration.ofSeconds(30);

    private static final int LONGEST_PAUSE_SECONDS = 64;

    /** Returns how long the next repair has to wait. In a fight the pause doubles each time. */
    Duration pauseLeft(Instant now) {
        return Duration.between(now, last.plus(pause()));
    }

    /** Returns how long the last repair of a fight has yet to hold. It is not positive outside a fight. */
    Duration fightLeft(Instant now) {
        return inARow < FIGHT ? Duration.ZERO : Duration.between(now, last.plus(HOLDS_AFTER));
    }

    DriftRepair followedBy(String next, Instant now) {
        boolean hasHeld = now.isAfter(last.plus(pause()).plus(HOLDS_AFTER));
        return new DriftRepair(object, next, hasHeld ? 1 : inARow + 1, now);
    }

    DriftRepair outsideAFight() {
        return new DriftRepair(object, change, 0, last);
    }

    String describe() {
        return object + ": " + change;
    }

    private Duration pause() {
        return inARow < FIGHT
                ? Duration.ZERO
                : Duration.ofSeconds((long) Math.min(Math.pow(2, inARow - FIGHT), LONGEST_PAUSE_SECONDS));
    }
}
