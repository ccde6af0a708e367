package dev.steward.undertaker.model;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.Sighting.Fate;
import dev.steward.undertaker.model.Sighting.Fence;
import org.junit.jupiter.api.Test;

class StorageTest {
    private final Rounds model = Rounds.ordinary();

    @Test
    void volumesAndNoChoiceBlockTheDestroyAndStartNoDeadline() {
        model.force(10, null).seeing(Seen.active().data(Fate.ERASED).roles(1));

        assertThat(model.writes()).isEmpty();
        assertThat(model.at(100).report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.word().destroying()).isFalse();
        assertThat(model.seeing(Seen.active()).report().deadline()).isEqualTo(Rounds.START.plusSeconds(110));
    }

    @Test
    void aClaimThatAppearsAfterTheAcceptanceBlocksForcePastItsDeadline() {
        model.force(10, null).report();
        model.at(100).seeing(Seen.active().fence(Fence.ENFORCED).data(Fate.ERASED));

        assertThat(model.report().reason()).isEqualTo("StorageChoiceNeeded");
        assertThat(model.writes()).isEmpty();
        assertThat(model.nextLook().orElseThrow()).isPositive();
    }

    @Test
    void volumesThatCannotBeListedBlockForceThatHasNoChoice() {
        assertThat(model.force(0, null).clusterAway().report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.report().message()).contains("cannot be listed");
        assertThat(model.word().destroying()).isFalse();
    }

    @Test
    void withdrawingTheChoiceStopsADeadlineThatWasRunning() {
        model.force(10, DESTROY).clusterAway().report();

        assertThat(model.force(10, null).at(100).report().status()).isEqualTo(Status.BLOCKED);
        assertThat(model.word().storage()).isNull();
        assertThat(model.force(10, DESTROY).report().deadline()).isEqualTo(Rounds.START.plusSeconds(110));
    }

    @Test
    void noChoiceIsAskedForOnceTheNamespaceIsBeingDeleted() {
        model.destroy(null).seeing(Seen.terminating().held("map")).report();

        assertThat(model.force(0, null).clusterAway().report().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void releaseRetainsVolumesStopsNewClaimsAndSettlesPendingOnesBeforeItDeletes() {
        model.destroy(RELEASE);

        assertThat(model.seeing(fenced().data(Fate.ERASED)).writes()).containsExactly(new Action.Retain("pv"));
        assertThat(model.seeing(Seen.active().data(Fate.RETAINED)).writes())
                .containsExactly(new Action.StopNewClaims());
        assertThat(model.seeing(Seen.active().fence(Fence.PENDING)).writes()).isEmpty();
        assertThat(model.seeing(fenced().claim("new", false)).writes()).containsExactly(new Action.DeleteClaim("new"));
        assertThat(model.seeing(fenced().claim("new", true)).writes()).isEmpty();
        assertThat(model.seeing(fenced().data(Fate.RETAINED)).writes()).containsExactly(new Action.DeleteNamespace());
    }

    @Test
    void withNoChoiceNewClaimsAreStoppedToo() {
        assertThat(model.destroy(null).writes()).containsExactly(new Action.StopNewClaims());
    }

    @Test
    void claimsAreStoredBeforeTheNamespaceIsDeleted() {
        model.destroy(DESTROY).report();
        Decision first = model.seeing(Seen.active().data(Fate.ERASED)).once();

        assertThat(first.actions()).isEmpty();
        assertThat(first.progress().claims()).containsExactly("uid-data");
        assertThat(model.once().actions()).containsExactly(new Action.DeleteNamespace());
    }

    @Test
    void volumesInANamespaceThatIsBeingDeletedAreRescuedWithoutWaitingForEmptiness() {
        model.running("db").destroy(null).seeing(Seen.terminating().data(Fate.ERASED));

        assertThat(model.writes()).containsExactly(new Action.Retain("pv"));
    }

    @Test
    void removedWaitsForVolumesThatGoAndListsThoseThatStay() {
        model.destroy(DESTROY);

        assertThat(model.seeing(Seen.gone().volume(Fate.ERASED)).report().reason())
                .isEqualTo("VolumesRemain");
        assertThat(model.seeing(Seen.gone().volume(Fate.STRANDED)).leftovers()).containsExactly("pv");
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void theSweepKeepsTheStorageRules() {
        model.force(0, RELEASE).clusterAway().report();
        model.seeing(Seen.active().data(Fate.ERASED));

        assertThat(model.writes()).containsExactly(new Action.Retain("pv"));
        assertThat(model.force(0, null).writes()).isEmpty();
        assertThat(model.report().reason()).isEqualTo("StorageChoiceNeeded");
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
    }

    private static Seen fenced() {
        return Seen.active().fence(Fence.ENFORCED);
    }
}
