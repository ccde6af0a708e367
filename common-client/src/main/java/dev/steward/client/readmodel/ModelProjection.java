package dev.steward.client.readmodel;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.version.ModelCreatedVariants;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds the current events, the latest reports and the applications of one model. */
public final class ModelProjection extends EventAndReportProjection {
    private final ModelUuid uuid;
    private final ReadModel readModel;
    private final Map<String, ApplicationProjection> applications = new TreeMap<>();
    private final HighestEventVersionTracker success;
    private ModelCreatedVariants definitions = ModelCreatedVariants.NONE;

    ModelProjection(ModelUuid uuid, ReadModel readModel) {
        super(readModel.parked());
        this.readModel = readModel;
        this.uuid = uuid;
        this.success = new HighestEventVersionTracker(readModel.parked());
    }

    public ModelUuid uuid() {
        return uuid;
    }

    /** Returns the name, or the UUID if the name is not known yet. */
    public String name() {
        return status().map(ModelStatus::name)
                .or(() -> latest(ModelCreated.class).map(ModelCreated::name))
                .map(ModelName::value)
                .orElse(uuid.value());
    }

    @Override
    public String key() {
        return uuid.value();
    }

    @Override
    public String label() {
        return "model " + name();
    }

    /** If {@code created} events disagree on a fixed field, returns the one that the services follow. */
    @Override
    public <M extends Message> Optional<M> latest(Class<M> type) {
        return super.latest(type)
                .map(found -> found instanceof ModelCreated highest ? type.cast(effectiveDefinition(highest)) : found);
    }

    private ModelCreated effectiveDefinition(ModelCreated highest) {
        ModelCreated followed = requireNonNull(
                definitions.inEffect(status().map(ModelStatus::name).orElse(null)));
        return highest.conflictingFixedField(followed).isEmpty() ? highest : followed;
    }

    public Optional<ModelStatus> status() {
        return latest(ModelStatus.class);
    }

    /** Returns whether the model is removed, released or dead. It then takes no requests, and its name is free. */
    public boolean hasEnded() {
        return latest(ModelReleased.class).isPresent()
                || status().filter(report -> Set.of(
                                        ModelStatus.Status.REMOVED,
                                        ModelStatus.Status.RELEASED,
                                        ModelStatus.Status.DEAD)
                                .contains(report.status()))
                        .isPresent();
    }

    /** Returns whether a destroy stands, which is also so while the model is retired. */
    public boolean isDying() {
        return destroy().isRequested();
    }

    public ModelDestroyProgress destroy() {
        return new ModelDestroyProgress(this);
    }

    /** Returns the state that was last asked for. It applies unless a destroy outranks it. */
    public ModelRunState runState() {
        return latest(ModelStateChanged.class).map(ModelStateChanged::state).orElse(ModelRunState.RUNNING);
    }

    /** Returns whether the model's report has observed this event, or a higher one of its lane. */
    public boolean hasReportOn(Event event) {
        return status().filter(report -> Versions.observed(report, event) >= event.version())
                .isPresent();
    }

    /** Returns the other models that have or had this model's name. */
    public List<ModelProjection> namesakes() {
        return new NameLookup(readModel)
                .allModels(name()).stream().filter(other -> !other.equals(this)).toList();
    }

    /** Returns what names this model in a command: its name, or its UUID if a living model shares the name. */
    public String commandName() {
        return namesakes().stream().allMatch(ModelProjection::hasEnded) ? name() : key();
    }

    /**
     * Returns the last successful migration. Its target is the model's controller, unless {@code created} overrides it.
     */
    public Optional<MigrationPhaseChanged> lastSuccess() {
        return success.event().map(MigrationPhaseChanged.class::cast);
    }

    /** Returns the last successful migration, unless the {@code afterMigration} of this event names it. */
    public Optional<MigrationPhaseChanged> lastSuccessNotNamedBy(@Nullable ModelCreated created) {
        return lastSuccess()
                .filter(success -> created == null || !success.migrationId().equals(created.afterMigration()));
    }

    /** Returns the applications sorted by name, including the removed ones. */
    public List<ApplicationProjection> applications() {
        return List.copyOf(applications.values());
    }

    /** Returns the application with this name, and adds an empty one if it is unknown. */
    public ApplicationProjection application(ApplicationName name) {
        return applications.computeIfAbsent(name.value(), _ -> new ApplicationProjection(this, name));
    }

    public Optional<ApplicationProjection> findApplication(String name) {
        return Optional.ofNullable(applications.get(name));
    }

    @Override
    void add(TimestampedEventPayload timed, int timelineLength) {
        if (timed.message() instanceof ModelCreated event) {
            definitions = definitions.with(event);
        }
        if (timed.message() instanceof MigrationPhaseChanged event
                && event.phase().succeeded()) {
            success.add(timed);
        }
        super.add(timed, timelineLength);
    }
}
