package dev.steward.minion.migration.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the minion stores about a model's migration between runs. This is the {@code progress} column.
 *
 * @param lockEpoch the version of the event that raised the lock, which makes each lock's epoch unique; 0 if unlocked
 * @param migrationId the attempt to which the lock and the results belong
 * @param routes by attempt, including earlier attempts, since one of those may still decide the model's controller
 */
public record MigrationState(
        @JsonProperty("epoch") long lockEpoch,
        @JsonProperty("migration") @Nullable MigrationId migrationId,
        @JsonProperty("rolls") Map<Phase, MigrationPhaseResults> phaseResults,
        Map<MigrationId, LoginRedirectResult> routes) {
    public static final MigrationState NONE = new MigrationState(0, null, Map.of(), Map.of());

    /** Returns the state with the lock raised or lifted. A new attempt gets a new epoch, and starts without results. */
    public MigrationState forCurrentAttempt(DesiredMigration desired, boolean locked) {
        var keptRoutes = new HashMap<>(routes);
        keptRoutes.keySet().retainAll(desired.attempts().keySet());
        MigrationPhaseChanged event = desired.currentAttempt().orElseThrow().effectiveEvent();
        boolean sameAttempt = event.migrationId().equals(migrationId);
        long epoch = sameAttempt && isLocked() ? lockEpoch : event.version();
        return new MigrationState(
                locked ? epoch : 0, event.migrationId(), sameAttempt ? phaseResults : Map.of(), keptRoutes);
    }

    boolean isLocked() {
        return lockEpoch != 0;
    }

    public boolean hasAnswer(Phase phase, AgentTag agent) {
        MigrationPhaseResults results = phaseResults.get(phase);
        return results != null && results.answers().containsKey(agent);
    }

    public MigrationState withResults(Phase phase, MigrationPhaseResults results) {
        var next = new HashMap<>(phaseResults);
        next.put(phase, results);
        return new MigrationState(lockEpoch, migrationId, next, routes);
    }

    /** Returns the state with the route that these logins to the event's target have shown. */
    public MigrationState withRoute(MigrationPhaseChanged event, Collection<AgentLoginResult> logins) {
        var next = new HashMap<>(routes);
        next.put(event.migrationId(), LoginRedirectResult.of(requireNonNull(event.target()), logins));
        return new MigrationState(lockEpoch, migrationId, phaseResults, next);
    }

    /** Returns where logins to the event's target end up, if that is known. */
    public Optional<LoginRedirectResult> routeTo(MigrationPhaseChanged event) {
        return Optional.ofNullable(routes.get(event.migrationId()))
                .filter(route ->
                        route.target().equals(requireNonNull(event.target()).uuid()));
    }
}
