package dev.steward.provisioner.application.rules;

import dev.steward.events.EventLimits;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.UnitName;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.events.version.RemovalEventPrecedence;
import dev.steward.events.version.ScaleRules;
import dev.steward.provisioner.model.rules.DesiredModel;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The event with the highest version of each type about an application. The order of their arrival does not matter.
 *
 * @param desiredScale the scale from the latest {@code desired} that had one; a later {@code desired} may leave it out
 * @param deaths the latest {@code unit.dead} of each unit, sorted by unit
 * @param expired replaces {@code desired} once the specification has expired
 */
public record LatestApplicationEvents(
        @Nullable ApplicationDesired desired,
        @Nullable ApplicationScaled desiredScale,
        @Nullable ApplicationScaled scaled,
        @Nullable ApplicationRemoved removed,
        List<UnitDead> deaths,
        @Nullable Expired expired) {
    public static final LatestApplicationEvents UNKNOWN =
            new LatestApplicationEvents(null, null, null, null, List.of(), null);

    /** What is kept of a {@code desired} event after its specification has expired. */
    public record Expired(long version, boolean statusOnly) {}

    public LatestApplicationEvents with(ApplicationEvent event) {
        return switch (event) {
            case ApplicationDesired next when expired != null && next.version() <= expired.version() -> this;
            case ApplicationDesired next ->
                new LatestApplicationEvents(
                        EventVersionPrecedence.highest(desired, next), scaleOf(next), scaled, removed, deaths, null);
            case ApplicationScaled next ->
                new LatestApplicationEvents(
                        desired, desiredScale, EventVersionPrecedence.highest(scaled, next), removed, deaths, expired);
            case ApplicationRemoved next ->
                new LatestApplicationEvents(
                        desired, desiredScale, scaled, EventVersionPrecedence.highest(removed, next), deaths, expired);
            case UnitDead next ->
                new LatestApplicationEvents(desired, desiredScale, scaled, removed, deathsWith(next), expired);
        };
    }

    /** Drops the specification if the application is gone, or if its model was never created. */
    public LatestApplicationEvents expiring(DesiredModel model, ApplicationState state) {
        ApplicationStatus report = state.report();
        boolean gone = (currentRemoval() != null || model.destroying())
                && report != null
                && report.status() == ApplicationStatus.Status.REMOVED;
        boolean idle = state.progress().stage() == ApplicationStage.ABSENT && (gone || model.created() == null);
        return desired != null && (idle || model.released())
                ? new LatestApplicationEvents(
                        null, desiredScale, scaled, removed, deaths, new Expired(desired.version(), isStatusOnly()))
                : this;
    }

    /** Returns whether the specification expired while the application was wanted. Expiry never removes anything. */
    boolean hasExpiredWhileWanted() {
        return expired != null && expired.version() > EventVersionPrecedence.version(removed);
    }

    boolean isWanted() {
        return specification() != null || hasExpiredWhileWanted();
    }

    /** Returns whether the latest specification was {@code statusOnly}, even if it has since been removed. */
    boolean isStatusOnly() {
        return desired == null
                ? expired != null && expired.statusOnly()
                : desired.specification().statusOnly();
    }

    /** Returns null if the latest event is a removal, and before the first {@code desired}. */
    public @Nullable Specification specification() {
        return desired != null && RemovalEventPrecedence.survives(desired, removed) ? desired.specification() : null;
    }

    /** Returns the latest specification, even if the application has since been removed. */
    public Optional<Specification> lastSpecification() {
        return Optional.ofNullable(desired).map(ApplicationDesired::specification);
    }

    Optional<UnitDead> deathOf(int ordinal) {
        return deaths.stream().filter(dead -> dead.unit().ordinal() == ordinal).findFirst();
    }

    /** Returns the highest event that gave a scale since the last removal, or null if none did. */
    public @Nullable ApplicationScaled statedScale() {
        return ScaleRules.statedScale(scaled, desiredScale, removed);
    }

    /** Returns whether any event has stated a scale, even if the application has been removed since. */
    public boolean wasEverScaled() {
        return scaled != null || desiredScale != null;
    }

    /** Returns the latest removal, or null if a {@code desired} with a higher version has followed it. */
    @Nullable
    ApplicationRemoved currentRemoval() {
        return isWanted() ? null : removed;
    }

    long version() {
        return Math.max(
                expired == null ? EventVersionPrecedence.version(desired) : expired.version(),
                Math.max(EventVersionPrecedence.version(scaled), EventVersionPrecedence.version(removed)));
    }

    private List<UnitDead> deathsWith(UnitDead event) {
        var all = new TreeMap<UnitName, UnitDead>();
        deaths.forEach(dead -> all.put(dead.unit(), dead));
        // No unit can have so high an ordinal, and storing such events would let the row grow without limit.
        if (event.unit().ordinal() < EventLimits.SCALE) {
            all.merge(event.unit(), event, EventVersionPrecedence::highest);
        }
        return List.copyOf(all.values());
    }

    private @Nullable ApplicationScaled scaleOf(ApplicationDesired event) {
        return event.scale() == null || event.version() <= EventVersionPrecedence.version(desiredScale)
                ? desiredScale
                : ScaleRules.scaleOf(event);
    }
}
