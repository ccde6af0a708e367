package dev.steward.minion.model;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDefinitions;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import dev.steward.events.version.VersionRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the sender and the other services have said about a model. The same messages give the same value in any order.
 *
 * @param created the one of the {@code definitions} that is in effect
 * @param latest the highest phase change of any migration
 * @param expired the version up to which phase changes have been dropped, or 0
 */
public record Model(
        @Nullable ModelCreated created,
        boolean released,
        @Nullable MigrationPhaseChanged latest,
        Map<MigrationId, Migration> migrations,
        @Nullable ModelLife life,
        @Nullable ModelWorkloads workloads,
        long expired,
        ModelDefinitions definitions) {
    public static final Model UNKNOWN = new Model(null, false, null, Map.of(), null, null, 0, ModelDefinitions.NONE);

    private static final int MIGRATIONS_KEPT = 8;

    public Model {
        definitions = ModelDefinitions.ofStored(definitions, created);
    }

    public Model with(Message message) {
        if (message instanceof MigrationPhaseChanged event && event.version() <= expired) {
            return this;
        }
        ModelDefinitions all =
                message instanceof ModelCreated next ? VersionRules.definitions(definitions, next) : definitions;
        ModelWorkloads word = message instanceof ModelWorkloads next ? VersionRules.latest(workloads, next) : workloads;
        return new Model(
                all.standing(word == null ? null : word.name()),
                released || message instanceof ModelReleased,
                message instanceof MigrationPhaseChanged next ? VersionRules.highest(latest, next) : latest,
                message instanceof MigrationPhaseChanged next ? migrationsWith(next) : migrations,
                message instanceof ModelLife next ? VersionRules.latest(life, next) : life,
                word,
                expired,
                all);
    }

    /** Without its migrations, if the model has gone, or has not come and they neither hold its lock nor have moved it. */
    public Model expiring() {
        boolean gone = workloads != null && workloads.drained();
        boolean idle = migration().filter(Migration::isRunning).isEmpty()
                && (gone || (created == null && lastSuccess(migrations).isEmpty()));
        return latest != null && (released || idle)
                ? new Model(created, released, null, Map.of(), life, workloads, latest.version(), definitions)
                : this;
    }

    /** The current one. An earlier migration's late clean-up does not displace one that began after it. */
    public Optional<Migration> migration() {
        if (latest != null && (latest.phase().running() || latest.phase() == Phase.NONE)) {
            return Optional.ofNullable(migrations.get(latest.migrationId()));
        }
        return migrations.values().stream()
                .max(comparingLong(Migration::begunAt)
                        .thenComparingLong(migration -> migration.latest().version()));
    }

    /** The migration that succeeded last, with the controller that its target redirects to, if any. */
    ModelLock.@Nullable Move move(Progress progress) {
        return lastSuccess(migrations)
                .map(Migration::standing)
                .map(event -> new ModelLock.Move(
                        event.migrationId(),
                        event.version(),
                        progress.route(event).map(Route::redirectedTo).orElse(requireNonNull(event.target()))))
                .orElse(null);
    }

    /** Returns the namespace that the provisioner keeps for the model or, without its word, each that could be the model's. */
    List<ModelName> namespaces() {
        ModelName kept = workloads == null ? null : workloads.name();
        return kept == null ? definitions.names() : List.of(kept);
    }

    /** The agents of the applications that the provisioner has, whether or not their Secrets are there. */
    List<AgentTag> deployedAgents() {
        return workloads == null
                ? List.of()
                : workloads.applications().stream().map(AgentTag::of).toList();
    }

    private Map<MigrationId, Migration> migrationsWith(MigrationPhaseChanged event) {
        var next = new HashMap<>(migrations);
        next.merge(event.migrationId(), Migration.of(event), (known, _) -> known.with(event));
        if (next.size() > MIGRATIONS_KEPT) {
            Migration deciding = lastSuccess(next).orElse(null);
            next.values().stream()
                    .filter(migration -> !migration.equals(deciding))
                    .map(Migration::latest)
                    .min(comparingLong(MigrationPhaseChanged::version)
                            .thenComparing(MigrationPhaseChanged::migrationId))
                    .ifPresent(oldest -> next.remove(oldest.migrationId()));
        }
        return next;
    }

    private static Optional<Migration> lastSuccess(Map<MigrationId, Migration> migrations) {
        return migrations.values().stream()
                .filter(migration -> migration.success() != null)
                .max(comparingLong(Migration::succeededAt)
                        .thenComparing(migration -> migration.latest().migrationId()));
    }
}
