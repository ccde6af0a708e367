package dev.steward.minion.model;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the minion remembers of a model.
 *
 * @param epoch the version of the event that raised the lock, or 0 while there is none; so no two locks share one
 * @param rolls of the migration, by phase
 */
public record Progress(long epoch, @Nullable MigrationId migration, Map<Phase, Roll> rolls) {
    public static final Progress NONE = new Progress(0, null, Map.of());

    /** Raises or lifts the lock, and forgets an earlier migration's answers. */
    Progress following(Migration current, boolean locked) {
        MigrationPhaseChanged event = current.standing();
        long held = epoch == 0 ? event.version() : epoch;
        return new Progress(
                locked ? held : 0, event.migrationId(), event.migrationId().equals(migration) ? rolls : Map.of());
    }

    Progress with(Phase phase, Roll roll) {
        var next = new HashMap<>(rolls);
        next.put(phase, roll);
        return new Progress(epoch, migration, next);
    }
}
