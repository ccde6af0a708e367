package dev.steward.minion.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the minion remembers of a model.
 *
 * @param epoch the version of the event that raised the lock, or 0 while there is none; so no two locks share one
 * @param rolls of the migration, by phase
 * @param routes also of earlier migrations, one of which may still decide the model's controller
 */
public record Progress(
        long epoch, @Nullable MigrationId migration, Map<Phase, Roll> rolls, Map<MigrationId, Route> routes) {
    public static final Progress NONE = new Progress(0, null, Map.of(), Map.of());

    /** Raises or lifts the lock. Another migration gets a lock of its own, and none of the earlier one's answers. */
    Progress following(Migration current, Model model, boolean locked) {
        var kept = new HashMap<>(routes);
        kept.keySet().retainAll(model.migrations().keySet());
        MigrationPhaseChanged event = current.standing();
        boolean same = event.migrationId().equals(migration);
        long held = same && epoch != 0 ? epoch : event.version();
        return new Progress(locked ? held : 0, event.migrationId(), same ? rolls : Map.of(), kept);
    }

    Progress with(Phase phase, Roll roll) {
        var next = new HashMap<>(rolls);
        next.put(phase, roll);
        return new Progress(epoch, migration, next, routes);
    }

    Progress with(MigrationId id, Route route) {
        var next = new HashMap<>(routes);
        next.put(id, route);
        return new Progress(epoch, migration, rolls, next);
    }

    /** What is known of logins to this event's target. */
    Optional<Route> route(MigrationPhaseChanged event) {
        return Optional.ofNullable(routes.get(event.migrationId()))
                .filter(route ->
                        route.target().equals(requireNonNull(event.target()).uuid()));
    }
}
