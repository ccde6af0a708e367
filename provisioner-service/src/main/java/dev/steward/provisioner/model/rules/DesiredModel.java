package dev.steward.provisioner.model.rules;

import dev.steward.events.Message;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.events.version.ModelCreatedVariants;
import dev.steward.events.version.ModelJujuControllerResolver;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the sender and the other services have said about a model.
 *
 * @param created the event among the {@code definitions} that is in effect
 * @param destroying whether its applications must be removed; this never becomes false again
 */
public record DesiredModel(
        @Nullable ModelCreated created,
        boolean destroying,
        boolean released,
        @Nullable ModelMigrationLock lock,
        ModelCreatedVariants definitions,
        @Nullable ModelStateChanged stateChanged,
        @Nullable Retirement retirement) {
    /**
     * The undertaker's latest word on whether the model is retired.
     *
     * @param version the version of the {@code dying} event that has retired the model, or 0
     */
    public record Retirement(long sequence, long version) {}

    public static final DesiredModel UNKNOWN =
            new DesiredModel(null, false, false, null, ModelCreatedVariants.NONE, null, null);

    public DesiredModel {
        definitions = ModelCreatedVariants.ofStored(definitions, created);
    }

    /** Adds a message. If an undertaker is deployed, the applications are removed only once it has accepted {@code dying}. */
    public DesiredModel with(Message message, boolean undertakerDeployed) {
        return switch (message) {
            case ModelCreated event -> {
                ModelCreatedVariants all = EventVersionPrecedence.addDefinition(definitions, event);
                yield new DesiredModel(all.inEffect(null), destroying, released, lock, all, stateChanged, retirement);
            }
            case ModelDying _ ->
                new DesiredModel(
                        created,
                        destroying || !undertakerDeployed,
                        released,
                        lock,
                        definitions,
                        stateChanged,
                        retirement);
            case ModelDestroyState life ->
                new DesiredModel(
                        created,
                        destroying || life.destroying(),
                        released,
                        lock,
                        definitions,
                        stateChanged,
                        retirement != null && retirement.sequence() >= life.sequence()
                                ? retirement
                                : new Retirement(
                                        life.sequence(), Objects.requireNonNullElse(life.retiredVersion(), 0L)));
            case ModelStateChanged event ->
                new DesiredModel(
                        created,
                        destroying,
                        released,
                        lock,
                        definitions,
                        EventVersionPrecedence.highest(stateChanged, event),
                        retirement);
            case ModelReleased _ ->
                new DesiredModel(created, destroying, true, lock, definitions, stateChanged, retirement);
            case ModelMigrationLock state ->
                new DesiredModel(
                        created,
                        destroying,
                        released,
                        EventVersionPrecedence.latest(lock, state),
                        definitions,
                        stateChanged,
                        retirement);
            default -> this;
        };
    }

    /** Returns the model with the definition that has the given name, if a name has been chosen. */
    public DesiredModel named(@Nullable ModelName name) {
        return new DesiredModel(
                definitions.inEffect(name), destroying, released, lock, definitions, stateChanged, retirement);
    }

    /** Returns whether more has changed than the sequence of the undertaker's message. */
    public boolean hasNewsSince(DesiredModel before) {
        return !Objects.equals(lock, before.lock) || differsBesidesLock(before);
    }

    /** Returns whether the model's applications must be reconciled. A new lock alone gives them nothing to do. */
    public boolean concernsApplicationsSince(DesiredModel before) {
        return differsBesidesLock(before)
                || !Objects.equals(move(), before.move())
                || (!isLocked() && !Objects.equals(lock, before.lock));
    }

    private boolean differsBesidesLock(DesiredModel before) {
        return destroying != before.destroying
                || released != before.released
                || !definitions.equals(before.definitions)
                || !runState().equals(before.runState());
    }

    /** Returns whether the model forbids writes that a run which began earlier may still make. */
    public boolean stopsEarlierRuns() {
        return isLocked() || destroying || runState().state() != ModelRunState.RUNNING;
    }

    private ModelMigrationLock.@Nullable Move move() {
        return lock == null ? null : lock.move();
    }

    /** Returns whether the applications are to run. A destroy outranks the model's own state. */
    public RequestedRunState runState() {
        long retiredVersion = retirement == null || destroying ? 0 : retirement.version();
        ModelRunState own = stateChanged == null || destroying ? ModelRunState.RUNNING : stateChanged.state();
        return new RequestedRunState(
                retiredVersion == 0 ? own : ModelRunState.SUSPENDED,
                EventVersionPrecedence.version(stateChanged),
                retiredVersion);
    }

    public boolean isLocked() {
        return lockEpoch() != 0;
    }

    /** Returns the epoch of the migration lock, or 0 if the model is not locked. */
    public long lockEpoch() {
        return lock != null && lock.locked() ? lock.epoch() : 0;
    }

    public @Nullable Controller controller() {
        return ModelJujuControllerResolver.of(created, move());
    }

    /** The one write allowed under a lock is the change of controller by the migration that holds it. */
    public boolean mayRepointAgents() {
        return lock == null
                || !lock.locked()
                || (lock.move() != null && lock.move().version() >= lock.epoch());
    }
}
