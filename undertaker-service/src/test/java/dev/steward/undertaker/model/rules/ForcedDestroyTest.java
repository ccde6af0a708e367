package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.MODEL;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForcedDestroyTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void forceWaitsItsTimeoutForTheModelToEmptyAndAgainForItsObjectsToGo() {
        model.running("db").offers("shop.db").force(10, DESTROY);

        assertThat(model.report().deadline()).isEqualTo(START.plusSeconds(20));
        assertThat(model.at(9).writes()).isEmpty();
        assertThat(model.requeueDelay()).contains(Duration.ofSeconds(1));
        assertThat(model.at(12).writes()).containsExactly(new ModelCleanupAction.DeleteNamespace());
        assertThat(model.at(19)
                        .observing(ObservedModelBuilder.terminating().stuckConfigMap("map"))
                        .report()
                        .deadline())
                .isEqualTo(START.plusSeconds(20));
        assertThat(model.at(20).report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.leftovers()).containsExactly("shop", "map", "db", "shop.db");
    }

    @Test
    void theDeadlineComesCloserWhenTheModelEmptiesEarly() {
        model.offers("shop.db").force(10, DESTROY).report();

        assertThat(model.at(3).offers().report().deadline()).isEqualTo(START.plusSeconds(13));
    }

    @Test
    void aCleanupThatEndsInTimeEndsTheDestroyBeforeTheDeadline() {
        assertThat(model.force(10, DESTROY)
                        .observing(ObservedModelBuilder.gone())
                        .report()
                        .status())
                .isEqualTo(Status.REMOVED);
        assertThat(model.leftovers()).isEmpty();
    }

    @Test
    void aTimeoutOfZeroReportsTheRemovalBeforeAnyWrite() {
        model.running("db")
                .force(0, DESTROY)
                .observing(ObservedModelBuilder.active()
                        .boundClaim(ReclaimOutcome.DELETED)
                        .clusterRoles(1));
        model.nextRead();
        ModelLifecyclePlan.Terminal removal = model.runOnce();

        assertThat(removal.condition().status()).isEqualTo(Status.REMOVED);
        assertThat(removal.actions()).isEmpty();
        assertThat(model.leftovers()).containsExactly("shop", "data", "pv", "role-0", "db");
    }

    @Test
    void forceWithoutATimeoutIsGracefulAndSaysSo() {
        assertGraceful(true, null, "Force has no timeout");
    }

    @Test
    void aTimeoutWithoutForceIsIgnoredAndSaysSo() {
        assertGraceful(false, Duration.ZERO, "timeout is ignored without force");
    }

    @Test
    void anUnreachableClusterIsRetriedUntilTheDeadlineAndNotBeyondIt() {
        model.force(10, DESTROY).clusterUnreachable().report();

        assertThat(model.nextRead().timeLimit()).isEqualTo(Duration.ofSeconds(10));
        assertThat(model.at(9).requeueDelay()).contains(Duration.ofSeconds(1));
        assertThat(model.report().status()).isEqualTo(Status.DESTROYING);
        assertThat(model.at(10).report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.report().message()).contains("could not be listed");
        assertThat(model.leftovers()).containsExactly("shop");
    }

    @Test
    void leftoversAreWhatWasLastSeenWhenTheClusterBecomesUnreachable() {
        model.force(10, DESTROY)
                .observing(ObservedModelBuilder.active()
                        .boundClaim(ReclaimOutcome.DELETED)
                        .clusterRoles(1))
                .report();

        assertThat(model.at(10).clusterUnreachable().leftovers()).containsExactly("shop", "data", "pv", "role-0");
    }

    @Test
    void aNamespaceKnownToBeAnothersIsNoLeftover() {
        model.send(version -> new ModelWorkloads(
                version,
                MODEL,
                ModelWorkloads.Namespace.CONFLICT,
                "",
                List.of(),
                List.of(),
                true,
                0,
                null,
                null,
                null));

        assertThat(model.force(0, DESTROY).clusterUnreachable().leftovers()).isEmpty();
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void newParametersStartANewDeadlineAndARepeatOrAnOlderEventDoesNot() {
        model.destroy(DESTROY).observing(ObservedModelBuilder.terminating());
        ModelDying graceful = model.events().dying();

        assertThat(model.report().deadline()).isNull();
        assertThat(model.at(50).force(10, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(60));
        assertThat(model.at(55).send(_ -> graceful).report().deadline()).isEqualTo(START.plusSeconds(60));
        assertThat(model.force(10, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(60));
        assertThat(model.force(30, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(85));
        assertThat(model.destroy(DESTROY).at(1000).report().status()).isEqualTo(Status.DESTROYING);
    }

    @Test
    void theDeadlinePausesUnderTheLockThroughAllItsEpochs() {
        model.force(10, DESTROY).report();

        assertThat(model.at(4).locked(true).report().deadline()).isNull();
        assertThat(model.at(50).locked(true).writes()).isEmpty();
        assertThat(model.report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.at(100).locked(false).runOnce().condition().status()).isEqualTo(Status.DESTROYING);
        assertThat(model.report().deadline()).isEqualTo(START.plusSeconds(106));
    }

    @Test
    void parametersThatArriveUnderTheLockCountFromItsEnd() {
        model.locked(true).force(10, DESTROY).report();

        assertThat(model.at(100).locked(false).report().deadline()).isEqualTo(START.plusSeconds(110));
    }

    @Test
    void theModelStaysRemovedWhileItsLeftoversShrink() {
        model.offers("shop.db").force(0, DESTROY);

        assertThat(model.observing(ObservedModelBuilder.active().clusterRoles(1))
                        .leftovers())
                .containsExactly("shop", "role-0", "shop.db");
        assertThat(model.observing(ObservedModelBuilder.terminating()).leftovers())
                .containsExactly("shop", "shop.db");
        assertThat(model.destroy(DESTROY).report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.observing(ObservedModelBuilder.gone()).leftovers()).containsExactly("shop.db");
        assertThat(model.offers().leftovers()).isEmpty();
        assertThat(model.report().reason()).isNull();
    }

    @Test
    void theSweepWritesNothingUnderTheLockOrAfterARelease() {
        assertThat(model.force(0, DESTROY).writes()).isNotEmpty();
        assertThat(model.locked(true).writes()).isEmpty();
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.locked(false).writes()).isNotEmpty();
        assertThat(model.send(version -> new ModelReleased(MODEL, version)).writes())
                .isEmpty();
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.leftovers()).containsExactly("shop");
    }

    private void assertGraceful(boolean force, Duration timeout, String message) {
        model.offers("shop.db").send(version -> new ModelDying(MODEL, version, force, timeout, DESTROY, null));
        model.report();

        assertThat(model.at(1_000_000).writes()).isEmpty();
        assertThat(model.report().deadline()).isNull();
        assertThat(model.report().message()).contains(message);
        assertThat(model.offers()
                        .observing(ObservedModelBuilder.gone())
                        .report()
                        .status())
                .isEqualTo(Status.REMOVED);
        assertThat(model.report().message()).contains(message);
    }
}
