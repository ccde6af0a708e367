package dev.steward.events;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;

/**
 * The rules for versions that the services and their senders share.
 *
 * <p>Under a fixed limit, an event at that limit could never be superseded. So the limit rises by one every millisecond,
 * and whatever was accepted leaves room for the next version. It follows the time of the event's record, which makes
 * every service and every replay decide alike.
 */
public final class Versions {
    /** The highest version that is accepted at any time. Epoch microseconds stay below it until the year 2112. */
    public static final long ALWAYS_ACCEPTED = 1L << 52;

    /** A sender chooses its record's timestamp, which counts as at most this far ahead. That is Kafka's default limit too. */
    public static final Duration CLOCK_SKEW = Duration.ofHours(1);

    private Versions() {}

    /** Returns the highest version that an event which is sent at this time may have. */
    public static long highestAt(Instant sent) {
        return ALWAYS_ACCEPTED + Math.clamp(sent.toEpochMilli(), 0, Limits.VERSION - ALWAYS_ACCEPTED);
    }

    /**
     * Throws {@link InvalidEventException} if the event would leave no room above it. The events' constructors do not
     * check this, because they also read what is stored.
     */
    public static void requireRoom(Event event, Instant sent) {
        long highest = highestAt(sent);
        if (event.version() > highest) {
            throw outOfRange("version", event.version());
        }
        if (event instanceof ModelDying dying
                && dying.resourcesVersion() != null
                && dying.resourcesVersion() > highest) {
            throw outOfRange("resourcesVersion", dying.resourcesVersion());
        }
    }

    /** Throws {@link InvalidEventException} for a number that no event can hold as a version, not even a stored one. */
    public static void requireStorable(String field, long version) {
        if (version < 1 || version > Limits.VERSION) {
            throw outOfRange(field, version);
        }
    }

    /** Returns the name of the lane in which the event's version is compared. */
    public static String lane(Event event) {
        return switch (event) {
            case ModelCreated _ -> "created";
            case ModelDying _ -> "dying";
            case ModelResourcesChanged _ -> "resources";
            case ModelReleased _ -> "released";
            case MigrationPhaseChanged _ -> "migration";
            case ApplicationDesired _, ApplicationScaled _, ApplicationRemoved _ -> "application";
            case UnitDead _ -> "unit";
            case ExternalControllerEvent _ -> "controller";
        };
    }

    /**
     * Returns the version that the report reflects in the event's lane, or 0. The event has finished when this equals its
     * version and the status is settled. If this is higher, a newer event has overtaken it.
     */
    public static long observed(Report report, Event event) {
        return report.observed().getOrDefault(lane(event), 0L);
    }

    private static InvalidEventException outOfRange(String field, long version) {
        return new InvalidEventException(
                field,
                "must be from 1 to " + ALWAYS_ACCEPTED + ", not " + version
                        + (version < 1 ? "" : ", so that there is room for the versions after it"));
    }
}
