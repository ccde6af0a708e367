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
import dev.steward.events.value.MigrationId;
import dev.steward.runtime.lane.Lanes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the sender and the other services have said about a model. The same messages give the same value in any order.
 *
 * @param latest the highest phase change of any migration, which makes that migration the current one
 */
public record Model(
        @Nullable ModelCreated created,
        boolean released,
        @Nullable MigrationPhaseChanged latest,
        Map<MigrationId, Ending> endings,
        @Nullable ModelLife life,
        @Nullable ModelWorkloads workloads) {
    public static final Model UNKNOWN = new Model(null, false, null, Map.of(), null, null);

    public Model with(Message message) {
        return new Model(
                message instanceof ModelCreated next ? Lanes.definition(created, next) : created,
                released || message instanceof ModelReleased,
                message instanceof MigrationPhaseChanged next ? Lanes.highest(latest, next) : latest,
                message instanceof MigrationPhaseChanged next ? endingsWith(next) : endings,
                message instanceof ModelLife next ? Lanes.latest(life, next) : life,
                message instanceof ModelWorkloads next ? Lanes.latest(workloads, next) : workloads);
    }

    /** Nothing if the model has never been migrated. */
    public Optional<Migration> migration() {
        return Optional.ofNullable(latest)
                .map(event -> new Migration(event, endings.getOrDefault(event.migrationId(), Ending.NONE)));
    }

    /** The successful migration of the highest version, with the controller that its target redirects to, if any. */
    ModelLock.@Nullable Move move(Progress progress) {
        return endings.values().stream()
                .flatMap(ending -> Stream.ofNullable(ending.success()))
                .max(comparingLong(MigrationPhaseChanged::version).thenComparing(MigrationPhaseChanged::migrationId))
                .map(event -> new ModelLock.Move(
                        event.migrationId(),
                        event.version(),
                        progress.route(event).map(Route::redirectedTo).orElse(requireNonNull(event.target()))))
                .orElse(null);
    }

    private Map<MigrationId, Ending> endingsWith(MigrationPhaseChanged event) {
        var next = new HashMap<>(endings);
        next.put(
                event.migrationId(),
                endings.getOrDefault(event.migrationId(), Ending.NONE).with(event));
        return next;
    }
}
