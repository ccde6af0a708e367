package dev.steward.provisioner.model;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.UnitDead;
import dev.steward.events.spec.Specification;
import dev.steward.runtime.lane.Lanes;
import org.jspecify.annotations.Nullable;

/**
 * The highest event of each type about an application. The same events give the same value in any order.
 *
 * @param desiredScale the scale of the highest {@code desired} that gave one, which a later one may have left out
 */
public record Application(
        @Nullable ApplicationDesired desired,
        @Nullable ApplicationScaled desiredScale,
        @Nullable ApplicationScaled scaled,
        @Nullable ApplicationRemoved removed) {
    public static final Application UNKNOWN = new Application(null, null, null, null);

    public Application with(ApplicationEvent event) {
        return switch (event) {
            case ApplicationDesired next ->
                new Application(Lanes.highest(desired, next), scaleOf(next), scaled, removed);
            case ApplicationScaled next -> new Application(desired, desiredScale, Lanes.highest(scaled, next), removed);
            case ApplicationRemoved next ->
                new Application(desired, desiredScale, scaled, Lanes.highest(removed, next));
            // It answers a reported dyingVersion, and without unitTeardown none is reported.
            case UnitDead _ -> this;
        };
    }

    /** Nothing while a removal stands, or before the first {@code desired}. */
    public @Nullable Specification specification() {
        return desired != null && desired.version() > Lanes.version(removed) ? desired.specification() : null;
    }

    public int scale() {
        ApplicationScaled highest = Lanes.version(scaled) >= Lanes.version(desiredScale) ? scaled : desiredScale;
        return highest != null && highest.version() > Lanes.version(removed) ? highest.scale() : 1;
    }

    /** The removal, unless a higher {@code desired} has superseded it. */
    @Nullable
    ApplicationRemoved standingRemoval() {
        return specification() == null ? removed : null;
    }

    long version() {
        return Math.max(Lanes.version(desired), Math.max(Lanes.version(scaled), Lanes.version(removed)));
    }

    private @Nullable ApplicationScaled scaleOf(ApplicationDesired event) {
        return event.scale() == null || event.version() <= Lanes.version(desiredScale)
                ? desiredScale
                : new ApplicationScaled(event.modelUuid(), event.name(), event.version(), event.scale());
    }
}
