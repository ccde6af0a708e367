package dev.steward.provisioner.application.rules;

import dev.steward.events.Limits;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.UnitName;
import dev.steward.events.version.VersionRules;
import dev.steward.provisioner.model.rules.DesiredModel;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The highest event of each type about an application. The same events give the same value in any order.
 *
 * @param desiredScale the scale of the highest {@code desired} that gave one, which a later one may have left out
 * @param deaths the highest for each unit, in the order of the units
 * @param expired stands in the place of {@code desired}
 */
public record ApplicationEvents(
        @Nullable ApplicationDesired desired,
        @Nullable ApplicationScaled desiredScale,
        @Nullable ApplicationScaled scaled,
        @Nullable ApplicationRemoved removed,
        List<UnitDead> deaths,
        @Nullable Expired expired) {
    public static final ApplicationEvents UNKNOWN = new ApplicationEvents(null, null, null, null, List.of(), null);

    /** What stays of a {@code desired} whose specification has been dropped. */
    public record Expired(long version, boolean statusOnly) {}

    public ApplicationEvents with(ApplicationEvent event) {
        return switch (event) {
            case ApplicationDesired next when expired != null && next.version() <= expired.version() -> this;
            case ApplicationDesired next ->
                new ApplicationEvents(
                        VersionRules.highest(desired, next), scaleOf(next), scaled, removed, deaths, null);
            case ApplicationScaled next ->
                new ApplicationEvents(
                        desired, desiredScale, VersionRules.highest(scaled, next), removed, deaths, expired);
            case ApplicationRemoved next ->
                new ApplicationEvents(
                        desired, desiredScale, scaled, VersionRules.highest(removed, next), deaths, expired);
            case UnitDead next ->
                new ApplicationEvents(desired, desiredScale, scaled, removed, deathsWith(next), expired);
        };
    }

    /** Without the specification, if that is of no more use or its model has not come. */
    public ApplicationEvents expiring(DesiredModel model, ApplicationState state) {
        ApplicationStatus report = state.report();
        boolean gone = (standingRemoval() != null || model.destroying())
                && report != null
                && report.status() == ApplicationStatus.Status.REMOVED;
        boolean idle = state.progress().stage() == Stage.ABSENT && (gone || model.created() == null);
        return desired != null && (idle || model.released())
                ? new ApplicationEvents(
                        null, desiredScale, scaled, removed, deaths, new Expired(desired.version(), isStatusOnly()))
                : this;
    }

    /** Whether it was wanted when its specification expired. That is no reason to remove anything. */
    boolean hasLapsed() {
        return expired != null && expired.version() > VersionRules.version(removed);
    }

    boolean isWanted() {
        return specification() != null || hasLapsed();
    }

    /** Returns whether the latest specification was {@code statusOnly}, even if it has since been removed. */
    boolean isStatusOnly() {
        return desired == null
                ? expired != null && expired.statusOnly()
                : desired.specification().statusOnly();
    }

    /** Returns null while a removal stands, and before the first {@code desired}. */
    public @Nullable Specification specification() {
        return desired != null && desired.version() > VersionRules.version(removed) ? desired.specification() : null;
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
        ApplicationScaled highest =
                VersionRules.version(scaled) >= VersionRules.version(desiredScale) ? scaled : desiredScale;
        return highest != null && highest.version() > VersionRules.version(removed) ? highest : null;
    }

    /** Returns whether any event has stated a scale, even one that a removal has since voided. */
    public boolean wasEverScaled() {
        return scaled != null || desiredScale != null;
    }

    /** The removal, unless a higher {@code desired} has superseded it. */
    @Nullable
    ApplicationRemoved standingRemoval() {
        return isWanted() ? null : removed;
    }

    long version() {
        return Math.max(
                expired == null ? VersionRules.version(desired) : expired.version(),
                Math.max(VersionRules.version(scaled), VersionRules.version(removed)));
    }

    private List<UnitDead> deathsWith(UnitDead event) {
        var all = new TreeMap<UnitName, UnitDead>();
        deaths.forEach(dead -> all.put(dead.unit(), dead));
        // No such unit can have been asked, and keeping its answer would let the row grow without limit.
        if (event.unit().ordinal() < Limits.SCALE) {
            all.merge(event.unit(), event, VersionRules::highest);
        }
        return List.copyOf(all.values());
    }

    private @Nullable ApplicationScaled scaleOf(ApplicationDesired event) {
        return event.scale() == null || event.version() <= VersionRules.version(desiredScale)
                ? desiredScale
                : new ApplicationScaled(event.modelUuid(), event.name(), event.version(), event.scale());
    }
}
