package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.rules.ObservedModel.ClaimQuota;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import org.junit.jupiter.api.Test;

class DestroyVolumeSafetyTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void volumesAndNoChoiceBlockTheDestroyAndStartNoDeadline() {
        model.force(10, null)
                .observing(ObservedModelBuilder.active()
                        .boundClaim(ReclaimOutcome.DELETED)
                        .clusterRoles(1));

        assertThat(model.writes()).isEmpty();
        assertThat(model.at(100).report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.lifeMessage().destroying()).isFalse();
        assertThat(model.observing(ObservedModelBuilder.active()).report().deadline())
                .isEqualTo(ModelLifecycleFixture.START.plusSeconds(110));
    }

    @Test
    void aClaimThatAppearsAfterTheAcceptanceBlocksForcePastItsDeadline() {
        model.force(10, null).report();
        model.at(100)
                .observing(ObservedModelBuilder.active()
                        .claimQuota(ClaimQuota.ENFORCED)
                        .boundClaim(ReclaimOutcome.DELETED));

        assertThat(model.report().reason()).isEqualTo("StorageChoiceNeeded");
        assertThat(model.writes()).isEmpty();
        assertThat(model.requeueDelay().orElseThrow()).isPositive();
    }

    @Test
    void volumesThatCannotBeListedBlockForceThatHasNoChoice() {
        assertThat(model.force(0, null).clusterUnreachable().report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.report().message()).contains("cannot be listed");
        assertThat(model.lifeMessage().destroying()).isFalse();
    }

    @Test
    void withdrawingTheChoiceStopsADeadlineThatWasRunning() {
        model.force(10, DESTROY).clusterUnreachable().report();

        assertThat(model.force(10, null).at(100).report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.lifeMessage().storage()).isNull();
        assertThat(model.force(10, DESTROY).report().deadline())
                .isEqualTo(ModelLifecycleFixture.START.plusSeconds(110));
    }

    @Test
    void noChoiceIsAskedForOnceTheNamespaceIsBeingDeleted() {
        model.destroy(null)
                .observing(ObservedModelBuilder.terminating().stuckConfigMap("map"))
                .report();

        assertThat(model.force(0, null).clusterUnreachable().report().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void releaseRetainsVolumesStopsNewClaimsAndDeletesUnboundOnesBeforeTheNamespace() {
        model.destroy(RELEASE);

        assertThat(model.observing(withQuota().boundClaim(ReclaimOutcome.DELETED))
                        .writes())
                .containsExactly(new ModelCleanupAction.Retain("pv"));
        assertThat(model.observing(ObservedModelBuilder.active().boundClaim(ReclaimOutcome.RETAINED))
                        .writes())
                .containsExactly(new ModelCleanupAction.StopNewClaims());
        assertThat(model.observing(ObservedModelBuilder.active().claimQuota(ClaimQuota.PENDING))
                        .writes())
                .isEmpty();
        assertThat(model.observing(withQuota().claim("new", false)).writes())
                .containsExactly(new ModelCleanupAction.DeleteClaim("new"));
        assertThat(model.observing(withQuota().claim("new", true)).writes()).isEmpty();
        assertThat(model.observing(withQuota().boundClaim(ReclaimOutcome.RETAINED))
                        .writes())
                .containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void withNoChoiceNewClaimsAreStoppedToo() {
        assertThat(model.destroy(null).writes()).containsExactly(new ModelCleanupAction.StopNewClaims());
    }

    @Test
    void claimsAreStoredBeforeTheNamespaceIsDeleted() {
        model.destroy(DESTROY).report();
        ModelLifecyclePlan.Terminal first = model.observing(
                        ObservedModelBuilder.active().boundClaim(ReclaimOutcome.DELETED))
                .runOnce();

        assertThat(first.actions()).isEmpty();
        assertThat(first.state().claims()).containsExactly("uid-data");
        assertThat(model.runOnce().actions()).containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void volumesInANamespaceThatIsBeingDeletedAreRescuedBeforeTheModelIsEmpty() {
        model.running("db")
                .destroy(null)
                .observing(ObservedModelBuilder.terminating().boundClaim(ReclaimOutcome.DELETED));

        assertThat(model.writes()).containsExactly(new ModelCleanupAction.Retain("pv"));
    }

    @Test
    void removedWaitsForVolumesThatGoAndListsThoseThatStay() {
        model.destroy(DESTROY);

        assertThat(model.observing(ObservedModelBuilder.gone().volume(ReclaimOutcome.DELETED))
                        .report()
                        .reason())
                .isEqualTo("VolumesRemain");
        assertThat(model.observing(ObservedModelBuilder.gone().volume(ReclaimOutcome.FAILED))
                        .leftovers())
                .containsExactly("pv");
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void theSweepKeepsTheStorageRules() {
        model.force(0, RELEASE).clusterUnreachable().report();
        model.observing(ObservedModelBuilder.active().boundClaim(ReclaimOutcome.DELETED));

        assertThat(model.writes()).containsExactly(new ModelCleanupAction.Retain("pv"));
        assertThat(model.force(0, null).writes()).isEmpty();
        assertThat(model.report().reason()).isEqualTo("StorageChoiceNeeded");
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
    }

    private static ObservedModelBuilder withQuota() {
        return ObservedModelBuilder.active().claimQuota(ClaimQuota.ENFORCED);
    }
}
