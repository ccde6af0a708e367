package dev.steward.undertaker.model;

import static dev.steward.undertaker.model.Sighting.Namespace.ACTIVE;
import static dev.steward.undertaker.model.Sighting.Namespace.MISSING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.undertaker.model.Decision.Act;
import dev.steward.undertaker.model.Decision.Advance;
import dev.steward.undertaker.model.Decision.Tell;
import dev.steward.undertaker.model.Sighting.Claim;
import dev.steward.undertaker.model.Sighting.Fence;
import dev.steward.undertaker.model.Sighting.Volume;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifeTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final Progress ACCEPTED = Progress.NONE.accepted();
    private static final Progress NOTED = ACCEPTED.noting(List.of("pv"));
    private static final Claim BOUND = new Claim("data", true, false);
    private static final Volume ERASABLE = new Volume("pv", false, false);
    private static final Volume RETAINED = new Volume("pv", true, false);

    @Test
    void volumesAndNoChoiceBlockTheDestroyEvenWithForceAndEvenAfterItsAcceptance() {
        Model forced = drained(null).with(new ModelDying(MODEL, 9, true, Duration.ZERO, null, null));

        assertThat(List.of(Progress.NONE, ACCEPTED))
                .allMatch(progress -> "StorageChoiceNeeded"
                        .equals(told(forced, progress, holding(Fence.ENFORCED, BOUND, ERASABLE))
                                .reason()));
    }

    @Test
    void theAcceptanceIsStoredAndToldBeforeAnythingIsDeleted() {
        Model model = drained(ModelStorage.DESTROY);

        assertThat(decide(model, Progress.NONE, empty(ACTIVE))).isEqualTo(new Advance(ACCEPTED));
        assertThat(Reporting.life(MODEL, model, Progress.NONE).destroying()).isFalse();
        assertThat(Reporting.life(MODEL, model, ACCEPTED).destroying()).isTrue();
    }

    @Test
    void theNamespaceWaitsForTheProvisionerOnlyWhereOneIsDeployed() {
        Model undrained = drained(ModelStorage.DESTROY).with(workloads(2, false));

        assertThat(told(undrained, ACCEPTED, empty(ACTIVE)).obstacles())
                .map(Decision.Obstacle::name)
                .contains("provisioner");
        assertThat(new Life(undrained, ACCEPTED, false).decide(empty(ACTIVE)))
                .isEqualTo(act(new Action.DeleteNamespace()));
    }

    @Test
    void aResourcesEventThatTheDestroyNamesIsAwaited() {
        Model model = drained(null).with(new ModelDying(MODEL, 9, false, null, ModelStorage.DESTROY, 7L));

        assertThat(told(model, ACCEPTED, empty(ACTIVE)).reason()).isEqualTo("NotEmpty");
        assertThat(decide(model.with(new ModelResourcesChanged(MODEL, 7, List.of())), ACCEPTED, empty(ACTIVE)))
                .isEqualTo(act(new Action.DeleteNamespace()));
    }

    @Test
    void releaseRetainsVolumesStopsNewClaimsAndSettlesPendingOnesBeforeItDeletes() {
        Model model = drained(ModelStorage.RELEASE);

        assertThat(decide(model, ACCEPTED, holding(Fence.ENFORCED, BOUND, ERASABLE)))
                .isEqualTo(act(new Action.Retain("pv")));
        assertThat(decide(model, ACCEPTED, holding(Fence.MISSING, BOUND, RETAINED)))
                .isEqualTo(act(new Action.StopNewClaims()));
        assertThat(told(model, ACCEPTED, holding(Fence.PENDING, BOUND, RETAINED))
                        .reason())
                .isEqualTo("SecuringVolumes");
        assertThat(decide(model, ACCEPTED, holding(Fence.ENFORCED, new Claim("new", false, false))))
                .isEqualTo(act(new Action.DeleteClaim("new")));
        assertThat(told(model, ACCEPTED, holding(Fence.ENFORCED, new Claim("new", false, true)))
                        .reason())
                .isEqualTo("SecuringVolumes");
        assertThat(decide(model, ACCEPTED, holding(Fence.ENFORCED, BOUND, RETAINED)))
                .isEqualTo(new Advance(NOTED));
        assertThat(decide(model, NOTED, holding(Fence.ENFORCED, BOUND, RETAINED)))
                .isEqualTo(act(new Action.DeleteNamespace()));
    }

    @Test
    void withNoChoiceNewClaimsAreStoppedToo() {
        assertThat(decide(drained(null), ACCEPTED, empty(ACTIVE))).isEqualTo(act(new Action.StopNewClaims()));
    }

    @Test
    void removedWaitsForVolumesThatGoAndListsThoseThatStay() {
        Model model = drained(ModelStorage.DESTROY);

        assertThat(told(model, NOTED, gone(ERASABLE)).reason()).isEqualTo("VolumesRemain");
        assertThat(decide(model, NOTED, gone(RETAINED)))
                .isEqualTo(new Advance(NOTED.removed(List.of(new Resource("PersistentVolume", "pv")))));
    }

    @Test
    void aNamespaceThatAppearsAfterRemovalIsDestroyedToo() {
        assertThat(decide(drained(ModelStorage.DESTROY), ACCEPTED.removed(List.of()), empty(ACTIVE)))
                .isEqualTo(new Advance(ACCEPTED));
    }

    @Test
    void aClusterThatFailsIsNeverTakenForSuccess() {
        assertThat(new Life(drained(ModelStorage.DESTROY), ACCEPTED, true)
                        .failing("ClusterUnreachable", "no answer")
                        .status())
                .isEqualTo(Status.BLOCKED);
    }

    @Test
    void releasedOutranksTheLockWhichOutranksTheDestroy() {
        Model locked = drained(ModelStorage.DESTROY).with(new ModelLock(1, MODEL, 5, true, null));
        Model released = locked.with(new ModelReleased(MODEL, 1));

        assertThat(told(locked, ACCEPTED, empty(ACTIVE)).reason()).isEqualTo("MigrationLock");
        assertThat(released.namespace()).isEmpty();
        assertThat(new Life(released, ACCEPTED, true).unseen().status()).isEqualTo(Status.RELEASED);
    }

    @Test
    void aBlockerKeepsTheTimeAtWhichItWasFirstSeen() {
        Model model = drained(null);
        Tell verdict = told(model, Progress.NONE, holding(Fence.MISSING, BOUND));
        ModelStatus first = Reporting.status(MODEL, new Life(model, Progress.NONE, true), verdict, Instant.EPOCH);

        var later = new Life(model, Progress.NONE.blockedBy(first.blockers()), true);

        assertThat(Reporting.status(MODEL, later, verdict, Instant.EPOCH.plusSeconds(60)))
                .isEqualTo(first);
    }

    private static Model drained(ModelStorage storage) {
        return Model.UNKNOWN
                .with(new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null))
                .with(new ModelDying(MODEL, 2, false, null, storage, null))
                .with(workloads(1, true));
    }

    private static ModelWorkloads workloads(long sequence, boolean drained) {
        return new ModelWorkloads(sequence, MODEL, ModelWorkloads.Namespace.READY, "", List.of(), drained, 0);
    }

    private static Sighting empty(Sighting.Namespace namespace) {
        return new Sighting(namespace, "", Fence.MISSING, List.of(), List.of());
    }

    private static Sighting holding(Fence fence, Claim claim, Volume... volumes) {
        return new Sighting(ACTIVE, "", fence, List.of(claim), List.of(volumes));
    }

    private static Sighting gone(Volume volume) {
        return new Sighting(MISSING, "", Fence.MISSING, List.of(), List.of(volume));
    }

    private static Act act(Action action) {
        return new Act(List.of(action));
    }

    private static Decision decide(Model model, Progress progress, Sighting seen) {
        return new Life(model, progress, true).decide(seen);
    }

    private static Tell told(Model model, Progress progress, Sighting seen) {
        return (Tell) decide(model, progress, seen);
    }
}
