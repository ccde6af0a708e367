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
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;

/**
 * Tells a sender how high an event's version may be, and which version a report has observed. The package
 * {@link dev.steward.events.version} decides between the events that were accepted.
 *
 * <p>Under a fixed limit, an event at that limit could never be superseded. So the limit rises by one every
 * millisecond, and every accepted version leaves room for the next. The limit follows the timestamp of the event's
 * Kafka record, so that every service and every replay decide alike.
 */
public final class Versions {
    /** The highest version that is accepted at any time. Epoch microseconds stay below it until the year 2112. */
    public static final long ALWAYS_ACCEPTED = 1L << 52;

    /**
     * A record's timestamp counts as at most this far in the future, because the sender chooses it. Kafka's default
     * limit is the same.
     */
    public static final Duration CLOCK_SKEW = Duration.ofHours(1);

    private Versions() {}

    /** Returns the highest version that an event which is sent at this time may have. */
    public static long highestAt(Instant sent) {
        return ALWAYS_ACCEPTED + Math.clamp(sent.toEpochMilli(), 0, EventLimits.VERSION - ALWAYS_ACCEPTED);
    }

    /**
     * Throws {@link InvalidEventException} if a version in the event is above {@link #highestAt}. The events'
     * constructors do not check this, because they also read stored events.
     */
    public static void requireWithinLimit(Event event, Instant sent) {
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

    /** Throws {@link InvalidEventException} if not even a stored event may have this version. */
    public static void requireStorable(String field, long version) {
        if (version < 1 || version > EventLimits.VERSION) {
            throw outOfRange(field, version);
        }
    }

    /** Returns the name of the event's lane. Versions are compared only within one lane of one subject. */
    public static String lane(Event event) {
        return switch (event) {
            case ModelCreated _ -> "created";
            case ModelStateChanged _ -> "state";
            case ModelDying _, ModelRestored _ -> "dying";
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
