package dev.steward.events.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.InvalidEventException;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class EventVersionPrecedenceTest {
    private static final ModelUuid MODEL = new ModelUuid("0a1b2c3d-0000-4000-8000-000000000001");

    @Test
    void theHigherVersionWinsInEitherOrder() {
        assertThat(EventVersionPrecedence.highest(scaled(1, 3), scaled(2, 5))).isEqualTo(scaled(2, 5));
        assertThat(EventVersionPrecedence.highest(scaled(2, 5), scaled(1, 3))).isEqualTo(scaled(2, 5));
        assertThat(EventVersionPrecedence.highest(null, scaled(1, 3))).isEqualTo(scaled(1, 3));
    }

    @Test
    void aRepeatChangesNothing() {
        ApplicationScaled stored = scaled(1, 3);

        assertThat(EventVersionPrecedence.highest(stored, scaled(1, 3))).isSameAs(stored);
    }

    @Test
    void theSameVersionWithOtherDataIsRefused() {
        assertThatThrownBy(() -> EventVersionPrecedence.highest(scaled(7, 3), scaled(7, 4)))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith("data.version: version 7 of steward.application.scaled");
    }

    @Test
    void theSaferOfTwoDestroysWithOneVersionWinsInEitherOrder() {
        assertOutranks(dying(false, ModelStorage.RELEASE), dying(false, ModelStorage.DESTROY));
        assertOutranks(dying(true, null), dying(false, ModelStorage.RELEASE));
        assertOutranks(dying(false, ModelStorage.DESTROY), dying(true, ModelStorage.DESTROY));
    }

    @Test
    void onEqualVersionsARemovalThatKeepsDataWins() {
        var db = new ApplicationName("db");

        assertOutranks(
                new ApplicationRemoved(MODEL, db, 7, ApplicationStorage.KEEP),
                new ApplicationRemoved(MODEL, db, 7, ApplicationStorage.DESTROY));
    }

    @Test
    void aModelIsRedefinedOnlyByAHigherVersion() {
        ModelCreatedVariants stored =
                EventVersionPrecedence.addDefinition(ModelCreatedVariants.NONE, created(1, "prod", false));
        var other = new ModelCreated(MODEL, 1, new ModelName("prod"), false, null, new MigrationId("m"));

        assertThat(EventVersionPrecedence.addDefinition(stored, created(2, "prod", false))
                        .inEffect(null))
                .isEqualTo(created(2, "prod", false));
        assertThatThrownBy(() -> EventVersionPrecedence.addDefinition(stored, other))
                .hasMessageStartingWith("data.version:");
    }

    @Test
    void aModelsNameAndIsSystemAreFixed() {
        ModelCreated stored = created(1, "prod", false);

        assertThatThrownBy(() -> EventVersionPrecedence.requireFixedFields(stored, created(2, "test", false)))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith("data.name:");
        assertThatThrownBy(() -> EventVersionPrecedence.requireFixedFields(stored, created(2, "prod", true)))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith("data.isSystem:");
    }

    @Test
    void thePeerStateWithTheHigherSequenceWinsInEitherOrder() {
        var locked = new ModelMigrationLock(1, MODEL, 1, true, null);
        var lifted = new ModelMigrationLock(2, MODEL, 1, false, null);

        assertThat(EventVersionPrecedence.latest(null, locked)).isEqualTo(locked);
        assertThat(EventVersionPrecedence.latest(locked, lifted)).isEqualTo(lifted);
        assertThat(EventVersionPrecedence.latest(lifted, locked)).isEqualTo(lifted);
    }

    @Test
    void onEqualVersionsTheDestroyThatWaitsLongerWins() {
        var soon = new ModelDying(MODEL, 7, false, null, null, null, Instant.EPOCH);
        var later = new ModelDying(MODEL, 7, false, null, null, null, Instant.EPOCH.plusSeconds(1));

        assertOutranks(later, soon);
        assertOutranks(soon, dying(false, null));
    }

    @Test
    void onEqualVersionsPausedWinsOverSuspendedAndThatOverRunning() {
        var suspended = new ModelStateChanged(MODEL, 7, ModelRunState.SUSPENDED);

        assertOutranks(new ModelStateChanged(MODEL, 7, ModelRunState.PAUSED), suspended);
        assertOutranks(suspended, new ModelStateChanged(MODEL, 7, ModelRunState.RUNNING));
    }

    @Test
    void restoredWithdrawsADestroyOfTheSameOrALowerVersion() {
        ModelDying dying = dying(false, null);

        assertThat(DestroyEventPrecedence.requested(dying, new ModelRestored(MODEL, 8)))
                .isNull();
        assertThat(DestroyEventPrecedence.requested(dying, new ModelRestored(MODEL, 7)))
                .isNull();
        assertThat(DestroyEventPrecedence.requested(dying, new ModelRestored(MODEL, 6)))
                .isEqualTo(dying);
        assertThat(DestroyEventPrecedence.requested(dying, null)).isEqualTo(dying);
    }

    @Test
    void anEmptyLaneHasVersionZero() {
        assertThat(EventVersionPrecedence.version(null)).isZero();
        assertThat(EventVersionPrecedence.version(scaled(4, 1))).isEqualTo(4);
    }

    private static ApplicationScaled scaled(long version, int scale) {
        return new ApplicationScaled(MODEL, new ApplicationName("db"), version, scale);
    }

    private static ModelCreated created(long version, String name, boolean isSystem) {
        return new ModelCreated(MODEL, version, new ModelName(name), isSystem, null, null);
    }

    private static <E extends Event> void assertOutranks(E winner, E loser) {
        assertThat(EventVersionPrecedence.highest(loser, winner)).isEqualTo(winner);
        assertThatThrownBy(() -> EventVersionPrecedence.highest(winner, loser))
                .isInstanceOf(InvalidEventException.class);
    }

    private static ModelDying dying(boolean force, ModelStorage storage) {
        return new ModelDying(MODEL, 7, force, null, storage, null);
    }
}
