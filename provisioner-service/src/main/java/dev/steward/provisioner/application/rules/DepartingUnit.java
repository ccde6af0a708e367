package dev.steward.provisioner.application.rules;

import java.time.Instant;

/** A unit that was told to tear itself down. */
public record DepartingUnit(int ordinal, long dyingVersion, String podUid, Instant since) {
    boolean isDead(LatestApplicationEvents events) {
        return events.deathOf(ordinal)
                .filter(dead -> dead.version() == dyingVersion)
                .filter(dead -> dead.podUid() == null || podUid.equals(dead.podUid()))
                .isPresent();
    }
}
