package dev.steward.updater.controller.rules;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.version.RemovalRules;
import dev.steward.events.version.VersionRules;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The highest event of each type about an external controller. A removal drops an {@code added} event of the same or a
 * lower version. This is the {@code wanted} column.
 */
public record DesiredController(
        @Nullable ExternalControllerAdded added, @Nullable ExternalControllerRemoved removed) {
    public static final DesiredController NONE = new DesiredController(null, null);

    public DesiredController with(ExternalControllerEvent event) {
        DesiredController both = switch (event) {
            case ExternalControllerAdded next -> new DesiredController(VersionRules.highest(added, next), removed);
            case ExternalControllerRemoved next -> new DesiredController(added, VersionRules.highest(removed, next));
        };
        return new DesiredController(both.toWatch().orElse(null), both.removed);
    }

    /** Returns the event that says how to reach the controller, or nothing if the controller is removed. */
    public Optional<ExternalControllerAdded> toWatch() {
        return Optional.ofNullable(added).filter(event -> RemovalRules.survives(event, removed));
    }

    long version() {
        return Math.max(VersionRules.version(added), VersionRules.version(removed));
    }
}
