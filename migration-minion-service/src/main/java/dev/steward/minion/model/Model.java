package dev.steward.minion.model;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import dev.steward.runtime.lane.Lanes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the sender and the other services have said about a model. The same messages give the same value in any order.
 *
 * @param latest the highest phase change of any migration
 */
public record Model(
        @Nullable ModelCreated created,
        boolean released,
        @Nullable MigrationPhaseChanged latest,
        Map<MigrationId, Migration> migrations,
        @Nullable ModelLife life,
        @Nullable ModelWorkloads workloads) {
    public static final Model UNKNOWN = new Model(null, false, null, Map.of(), null, null);

    public Model with(Message message) {
        return new Model(
                message instanceof ModelCreated next ? Lanes.definition(created, next) : created,
                released || message instanceof ModelReleased,
                message instanceof MigrationPhaseChanged next ? Lanes.highest(latest, next) : latest,
                message instanceof MigrationPhaseChanged next ? migrationsWith(next) : migrations,
                message instanceof ModelLife next ? Lanes.latest(life, next) : life,
                message instanceof ModelWorkloads next ? Lanes.latest(workloads, next) : workloads);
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
        return migrations.values().stream()
                .filter(migration -> migration.success() != null)
                .max(comparingLong(Migration::succeededAt)
                        .thenComparing(migration -> migration.latest().migrationId()))
                .map(Migration::standing)
                .map(event -> new ModelLock.Move(
                        event.migrationId(),
                        event.version(),
                        progress.route(event).map(Route::redirectedTo).orElse(requireNonNull(event.target()))))
                .orElse(null);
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
        return next;
    }
}
