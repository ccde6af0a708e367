package dev.steward.client.request;

import static dev.steward.client.SampleReadModelFixture.NOW;
import static dev.steward.client.SampleReadModelFixture.removed;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.client.SampleReadModelFixture;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeepOrDestroyStorageTest {
    private static final String ERASING =
            "`kubectl patch pv pv-1 pv-2 -p '{\"spec\":{\"persistentVolumeReclaimPolicy\":\"Delete\"}}'`";

    private final SampleReadModelFixture shop = new SampleReadModelFixture().deployed();
    private final ChangeRequestFactory requests = new ChangeRequestFactory(NOW);

    @Test
    void erasingTheVolumesOfAModelThatIsGoneIsRefusedWithTheCommandThatDoesIt() {
        destroyed(RELEASE, ModelStatus.Status.REMOVED, null, "pv-1", "pv-2");

        assertThatThrownBy(() -> requests.destroy(shop.model(), DESTROY, null))
                .hasMessageContainingAll("can no longer erase", ERASING);
        assertThatThrownBy(() -> requests.remove(shop.db(), ApplicationStorage.DESTROY))
                .hasMessageContainingAll("can no longer erase", ERASING);

        assertThat(requests.destroy(shop.model(), RELEASE, null).action()).isEqualTo("unchanged");
    }

    @Test
    void volumesThatTheirStorageClassRetainedAreNotReportedAsErased() {
        destroyed(DESTROY, ModelStatus.Status.REMOVED, null, "pv-1", "pv-2");

        assertThatThrownBy(() -> requests.destroy(shop.model(), DESTROY, null)).hasMessageContaining(ERASING);
    }

    @Test
    void keepingDataThatHasBeenErasedIsRefused() {
        shop.addEvents(removed(2, ApplicationStorage.DESTROY))
                .addApplicationReport(2, ApplicationStatus.Status.REMOVED, null);
        assertThatThrownBy(() -> requests.remove(shop.db(), ApplicationStorage.KEEP))
                .hasMessageContaining("can no longer be kept");

        destroyed(DESTROY, ModelStatus.Status.REMOVED, null);
        assertThatThrownBy(() -> requests.destroy(shop.model(), RELEASE, null))
                .hasMessageContaining("can no longer be kept");
        assertThat(requests.destroy(shop.model(), DESTROY, null).action()).isEqualTo("unchanged");
    }

    @Test
    void aModelWhoseNamespaceStaysNamesItsClaimsInstead() {
        destroyed(DESTROY, ModelStatus.Status.DEAD, null);
        assertThatThrownBy(() -> requests.destroy(shop.model(), DESTROY, null))
                .hasMessageContaining("`kubectl -n shop get pvc`");

        SampleReadModelFixture released =
                new SampleReadModelFixture().deployed().addEvents(new ModelReleased(SampleReadModelFixture.UUID, 2));
        assertThatThrownBy(() -> requests.destroy(released.model(), DESTROY, null))
                .hasMessageContainingAll("has been released", "`kubectl -n shop get pvc`");
    }

    @Test
    void theSweepAfterAForcedDestroyStillTakesAChoice() {
        destroyed(null, ModelStatus.Status.REMOVED, "StorageChoiceNeeded");

        assertThat(requests.destroy(shop.model(), RELEASE, null).events()).containsExactly(dying(3, RELEASE));
    }

    @Test
    void aChangeToErasingFailsIfVolumesHadAlreadyBeenKept() {
        destroyed(RELEASE, ModelStatus.Status.DESTROYING, "NamespaceRemains");
        WaitCondition condition =
                requests.destroy(shop.model(), DESTROY, null).conditions().getFirst();

        shop.addModelReport(Map.of("dying", 3L), ModelStatus.Status.REMOVED, null, "pv-1");

        assertThat(condition.state()).isEqualTo(WaitCondition.State.FAILED);
    }

    @Test
    void keepIsSentWhileARemovalIsStillErasing() {
        shop.addEvents(removed(2, ApplicationStorage.DESTROY))
                .addApplicationReport(2, ApplicationStatus.Status.TERMINATING, "UnitsDying");

        assertThat(requests.remove(shop.db(), ApplicationStorage.KEEP).events())
                .containsExactly(removed(3, ApplicationStorage.KEEP));
        assertThat(requests.remove(shop.db(), null).action()).contains("being erased");
    }

    @Test
    void erasingIsAskedForAgainWhereClaimsRemain() {
        shop.addEvents(removed(2, ApplicationStorage.DESTROY))
                .addApplicationReport(2, ApplicationStatus.Status.REMOVED, null, "data-0");

        assertThat(requests.remove(shop.db(), ApplicationStorage.DESTROY).events())
                .containsExactly(removed(3, ApplicationStorage.DESTROY));
    }

    @Test
    void aWaitForARemovalEndsWhenADeletedClaimHoldsIt() {
        WaitCondition condition = requests.remove(shop.db(), null).conditions().getFirst();

        shop.addApplicationReport(2, ApplicationStatus.Status.BLOCKED, "ClaimDeleting");

        assertThat(condition.state()).isEqualTo(WaitCondition.State.FAILED);
    }

    private void destroyed(ModelStorage storage, ModelStatus.Status status, String reason, String... volumes) {
        shop.addEvents(dying(2, storage)).addModelReport(Map.of("created", 1L, "dying", 2L), status, reason, volumes);
    }

    private static ModelDying dying(long version, ModelStorage storage) {
        return new ModelDying(SampleReadModelFixture.UUID, version, false, null, storage, null);
    }
}
