package dev.steward.minion.migration.rules;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.Message;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.events.version.ModelCreatedVariants;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the sender and the other services have said about a model and its migration attempts. The same messages give the
 * same value in any order. This is the {@code wanted} column.
 *
 * @param created the one of the {@code definitions} that is in effect
 * @param latest the phase change with the highest version, of any attempt
 * @param expiredVersion phase changes up to this version have been dropped and are ignored if they come again
 */
public record DesiredMigration(
        @Nullable ModelCreated created,
        boolean released,
        @Nullable MigrationPhaseChanged latest,
        @JsonProperty("migrations") Map<MigrationId, MigrationAttempt> attempts,
        @Nullable ModelDestroyState life,
        @Nullable ModelWorkloads workloads,
        @JsonProperty("expired") long expiredVersion,
        ModelCreatedVariants definitions) {
    public static final DesiredMigration NONE =
            new DesiredMigration(null, false, null, Map.of(), null, null, 0, ModelCreatedVariants.NONE);

    private static final int MAX_ATTEMPTS_KEPT = 8;

    public DesiredMigration {
        definitions = ModelCreatedVariants.ofStored(definitions, created);
    }

    public DesiredMigration with(Message message) {
        if (message instanceof MigrationPhaseChanged event && event.version() <= expiredVersion) {
            return this;
        }
        ModelCreatedVariants nextDefinitions = message instanceof ModelCreated next
                ? EventVersionPrecedence.addDefinition(definitions, next)
                : definitions;
        ModelWorkloads nextWorkloads =
                message instanceof ModelWorkloads next ? EventVersionPrecedence.latest(workloads, next) : workloads;
        return new DesiredMigration(
                nextDefinitions.inEffect(nextWorkloads == null ? null : nextWorkloads.name()),
                released || message instanceof ModelReleased,
                message instanceof MigrationPhaseChanged next ? EventVersionPrecedence.highest(latest, next) : latest,
                message instanceof MigrationPhaseChanged next ? attemptsWith(next) : attempts,
                message instanceof ModelDestroyState next ? EventVersionPrecedence.latest(life, next) : life,
                nextWorkloads,
                expiredVersion,
                nextDefinitions);
    }

    /**
     * Returns what is kept once the retention has passed. A released model loses its attempts. So does a model with no
     * running attempt, if it is drained, or if it was never created and no attempt has succeeded.
     */
    public DesiredMigration afterExpiry() {
        boolean drained = workloads != null && workloads.drained();
        boolean unused = !isRunning()
                && (drained || (created == null && lastSucceeded(attempts).isEmpty()));
        return latest != null && (released || unused)
                ? new DesiredMigration(
                        created, released, null, Map.of(), life, workloads, latest.version(), definitions)
                : this;
    }

    /**
     * Returns the attempt to act on. A late ABORTDONE or DONE of an earlier attempt does not displace a later attempt.
     */
    public Optional<MigrationAttempt> currentAttempt() {
        if (latest != null && (latest.phase().running() || latest.phase() == Phase.NONE)) {
            return Optional.ofNullable(attempts.get(latest.migrationId()));
        }
        return attempts.values().stream()
                .max(comparingLong(MigrationAttempt::begunAt)
                        .thenComparingLong(attempt -> attempt.latest().version()));
    }

    /** Returns whether a migration is under way, so that the model must be locked. Releasing the model ends that. */
    public boolean isRunning() {
        return !released && currentAttempt().filter(MigrationAttempt::isRunning).isPresent();
    }

    /** Returns where the last successful attempt moved the model: to its target, or to where that redirects logins. */
    public ModelMigrationLock.@Nullable Move lastMove(MigrationState state) {
        return lastSucceeded(attempts)
                .map(MigrationAttempt::effectiveEvent)
                .map(event -> new ModelMigrationLock.Move(
                        event.migrationId(),
                        event.version(),
                        state.routeTo(event)
                                .map(LoginRedirectResult::redirectedTo)
                                .orElse(requireNonNull(event.target()))))
                .orElse(null);
    }

    /** Returns the namespace that the provisioner has stated for the model. Until it has, returns each possible one. */
    List<ModelName> namespaces() {
        ModelName stated = workloads == null ? null : workloads.name();
        return stated == null ? definitions.names() : List.of(stated);
    }

    /** Returns the agents of the applications that the provisioner lists, whether or not their Secrets exist. */
    List<AgentTag> deployedAgents() {
        return workloads == null
                ? List.of()
                : workloads.applications().stream().map(AgentTag::of).toList();
    }

    /** Returns the {@code observed} field of a report. */
    Map<String, Long> observedVersions() {
        return Map.of("migration", EventVersionPrecedence.version(latest));
    }

    /** Beyond the limit the oldest attempt is dropped, but never the one that decides the model's controller. */
    private Map<MigrationId, MigrationAttempt> attemptsWith(MigrationPhaseChanged event) {
        var next = new HashMap<>(attempts);
        next.merge(event.migrationId(), MigrationAttempt.of(event), (known, _) -> known.with(event));
        if (next.size() > MAX_ATTEMPTS_KEPT) {
            MigrationAttempt deciding = lastSucceeded(next).orElse(null);
            next.values().stream()
                    .filter(attempt -> !attempt.equals(deciding))
                    .map(MigrationAttempt::latest)
                    .min(comparingLong(MigrationPhaseChanged::version)
                            .thenComparing(MigrationPhaseChanged::migrationId))
                    .ifPresent(oldest -> next.remove(oldest.migrationId()));
        }
        return next;
    }

    private static Optional<MigrationAttempt> lastSucceeded(Map<MigrationId, MigrationAttempt> attempts) {
        return attempts.values().stream()
                .filter(attempt -> attempt.success() != null)
                .max(comparingLong(MigrationAttempt::succeededAt)
                        .thenComparing(attempt -> attempt.latest().migrationId()));
    }
}
