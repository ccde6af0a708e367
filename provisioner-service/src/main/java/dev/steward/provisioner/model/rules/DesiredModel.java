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
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the sender and the other services have said about a model.
 *
 * @param created the event among the {@code definitions} that is in effect
 * @param destroying whether its applications must be removed; this never becomes false again
 * @param destroyRequest null if an undertaker decides about a destroy
 */
public record DesiredModel(
        @Nullable ModelCreated created,
        boolean destroying,
        boolean released,
        @Nullable ModelMigrationLock lock,
        ModelCreatedVariants definitions,
        @Nullable ModelStateChanged stateChanged,
        @Nullable Retirement retirement,
        @Nullable DestroyRequest destroyRequest) {
    /**
     * The undertaker's latest word on whether the model is retired.
     *
     * @param version the version of the {@code dying} event that has retired the model, or 0
     */
    public record Retirement(long sequence, long version) {}

    public static final DesiredModel UNKNOWN =
            new DesiredModel(null, false, false, null, ModelCreatedVariants.NONE, null, null, null);

    public DesiredModel {
        definitions = ModelCreatedVariants.ofStored(definitions, created);
    }

    /** Adds a message. If an undertaker is deployed, the applications are removed only once it has accepted {@code dying}. */
    public DesiredModel with(Message message, boolean undertakerDeployed) {
        ModelCreatedVariants all = message instanceof ModelCreated event
                ? EventVersionPrecedence.addDefinition(definitions, event)
                : definitions;
        DestroyRequest request = DestroyRequest.after(destroyRequest, message, undertakerDeployed);
        boolean isTakenDown = message instanceof ModelDestroyState life
                ? life.destroying()
                : DestroyRequest.standing(request)
                        .filter(dying -> dying.notBefore() == null)
                        .isPresent();
        return new DesiredModel(
                message instanceof ModelCreated ? all.inEffect(null) : created,
                destroying || isTakenDown,
                released || message instanceof ModelReleased,
                message instanceof ModelMigrationLock state ? EventVersionPrecedence.latest(lock, state) : lock,
                all,
                message instanceof ModelStateChanged event
                        ? EventVersionPrecedence.highest(stateChanged, event)
                        : stateChanged,
                message instanceof ModelDestroyState life ? retirementAfter(life) : retirement,
                request);
    }

    private Retirement retirementAfter(ModelDestroyState life) {
        return retirement != null && retirement.sequence() >= life.sequence()
                ? retirement
                : new Retirement(life.sequence(), Objects.requireNonNullElse(life.retiredVersion(), 0L));
    }

    /** Returns the model with the definition that has the given name, if a name has been chosen. */
    public DesiredModel named(@Nullable ModelName name) {
        return settled(name, false);
    }

    /** Returns the model with what its run has decided: its name, and whether its takedown has begun. */
    public DesiredModel settled(@Nullable ModelName name, boolean takedownBegun) {
        return new DesiredModel(
                definitions.inEffect(name),
                destroying || takedownBegun,
                released,
                lock,
                definitions,
                stateChanged,
                retirement,
                destroyRequest);
    }

    /** Returns when the provisioner itself has to take a retired model down. A lock holds that back. */
    public Optional<Instant> takedownTime() {
        return DestroyRequest.standing(destroyRequest)
                .filter(_ -> !destroying && !released && !isLocked())
                .map(ModelDying::notBefore);
    }

    /** Only a run may ask this. During a replay, intake reads a {@code dying} event before the one that has withdrawn it. */
    public boolean isTakedownDue(Instant now) {
        return takedownTime().filter(time -> !now.isBefore(time)).isPresent();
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
        long retiredVersion = destroying ? 0 : retiredVersion();
        ModelRunState own = stateChanged == null || destroying ? ModelRunState.RUNNING : stateChanged.state();
        return new RequestedRunState(
                retiredVersion == 0 ? own : ModelRunState.SUSPENDED,
                EventVersionPrecedence.version(stateChanged),
                retiredVersion);
    }

    private long retiredVersion() {
        if (destroyRequest != null) {
            return DestroyRequest.standing(destroyRequest)
                    .map(ModelDying::version)
                    .orElse(0L);
        }
        return retirement == null ? 0 : retirement.version();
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
