package dev.steward.cli.state;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDefinitions;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A model with its applications. */
public final class KnownModel extends Subject {
    private final ModelUuid uuid;
    private final Map<String, KnownApplication> applications = new TreeMap<>();
    private final HighestEvent success;
    private ModelDefinitions definitions = ModelDefinitions.NONE;

    KnownModel(ModelUuid uuid, ParkedRecords parked) {
        super(parked);
        this.uuid = uuid;
        this.success = new HighestEvent(parked);
    }

    public ModelUuid uuid() {
        return uuid;
    }

    /** Its UUID until its name is known. */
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

    /** Of {@code created} events that disagree on a fixed field, this is the one that the services follow. */
    @Override
    public <M extends Message> Optional<M> latest(Class<M> type) {
        return super.latest(type)
                .map(found -> found instanceof ModelCreated highest ? type.cast(standing(highest)) : found);
    }

    private ModelCreated standing(ModelCreated highest) {
        ModelCreated followed = requireNonNull(
                definitions.standing(status().map(ModelStatus::name).orElse(null)));
        return highest.fixedFieldUnlike(followed).isEmpty() ? highest : followed;
    }

    public Optional<ModelStatus> status() {
        return latest(ModelStatus.class);
    }

    /** Nothing more can be asked of it, and another model may have its name. */
    public boolean hasEnded() {
        return latest(ModelReleased.class).isPresent()
                || status().filter(report -> Set.of(
                                        ModelStatus.Status.REMOVED,
                                        ModelStatus.Status.RELEASED,
                                        ModelStatus.Status.DEAD)
                                .contains(report.status()))
                        .isPresent();
    }

    public boolean isDying() {
        return latest(ModelDying.class).isPresent()
                || status().filter(report -> report.observed().containsKey("dying"))
                        .isPresent();
    }

    /** The target of this event is the model's controller, unless {@code created} has overridden it. */
    public Optional<MigrationPhaseChanged> lastSuccess() {
        return success.event().map(MigrationPhaseChanged.class::cast);
    }

    /** By name, with those that have been removed. */
    public List<KnownApplication> applications() {
        return List.copyOf(applications.values());
    }

    /** Known from now on, even if nothing has been said about it. */
    public KnownApplication application(ApplicationName name) {
        return applications.computeIfAbsent(name.value(), _ -> new KnownApplication(this, name));
    }

    public Optional<KnownApplication> findApplication(String name) {
        return Optional.ofNullable(applications.get(name));
    }

    @Override
    void note(Moment moment, int timelineLength) {
        if (moment.message() instanceof ModelCreated event) {
            definitions = definitions.with(event);
        }
        if (moment.message() instanceof MigrationPhaseChanged event
                && event.phase().succeeded()) {
            success.add(moment);
        }
        super.note(moment, timelineLength);
    }
}
