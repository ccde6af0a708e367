package dev.steward.undertaker.model;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.undertaker.model.Rounds.MODEL;
import static dev.steward.undertaker.model.Rounds.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Resource;
import dev.steward.undertaker.model.Sighting.Fate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LifeTest {
    private final Rounds model = Rounds.ordinary();

    @Test
    void aLivingModelIsNeverWrittenTo() {
        model.seeing(Seen.active().data(Fate.ERASED).roles(1));

        assertThat(model.writes()).isEmpty();
        assertThat(model.report().status()).isEqualTo(Status.AVAILABLE);
        assertThat(model.word().destroying()).isFalse();
    }

    @Test
    void theAcceptanceIsStoredAndToldBeforeAnythingIsDeleted() {
        assertThat(model.destroy(DESTROY).once().actions()).isEmpty();
        assertThat(model.word().destroying()).isTrue();
        assertThat(model.word().storage()).isEqualTo(DESTROY);
        assertThat(model.writes()).containsExactly(new Action.DeleteNamespace());
    }

    @Test
    void aDestroyWaitsForEmptinessThenTearsDownThenConfirms() {
        model.running("db").offers("shop.db").destroy(DESTROY);

        assertThat(model.blockers()).containsExactly("provisioner", "db", "shop.db");
        assertThat(model.drained().blockers()).containsExactly("shop.db");
        assertThat(model.writes()).isEmpty();
        assertThat(model.nextLook()).isEmpty();
        assertThat(model.offers().writes()).containsExactly(new Action.DeleteNamespace());
        assertThat(model.seeing(Seen.terminating()).report().status()).isEqualTo(Status.DESTROYING);
        assertThat(model.seeing(Seen.gone().roles(1)).report().reason()).isEqualTo("ClusterObjectsRemain");
        assertThat(model.seeing(Seen.gone()).report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.nextLook()).isEmpty();
    }

    @Test
    void aProvisionerThatIsNotDeployedIsNotAwaited() {
        assertThat(model.running("db").withoutProvisioner().destroy(DESTROY).writes())
                .containsExactly(new Action.DeleteNamespace());
    }

    @Test
    void aResourcesEventThatTheDestroyNamesIsAwaited() {
        model.send(version -> new ModelDying(MODEL, version, false, null, DESTROY, version + 1));

        assertThat(model.blockers()).containsExactly("steward.model.resources-changed");
        assertThat(model.offers().writes()).containsExactly(new Action.DeleteNamespace());
    }

    @Test
    void aBlockerKeepsTheTimeAtWhichItWasFirstSeenAlsoThroughAnOutage() {
        ModelStatus first =
                model.destroy(DESTROY).seeing(Seen.terminating().held("map")).report();

        assertThat(first.blockers())
                .contains(new Blocker("ConfigMap", "map", "is held by the finalizer example.com/hold", START));
        assertThat(model.at(30).clusterAway().blockers()).containsExactly("kubernetes", "shop", "map");
        assertThat(model.at(60).seeing(Seen.terminating().held("map")).report()).isEqualTo(first);
    }

    @Test
    void aClusterThatFailsIsShownAndNeverTakenForSuccess() {
        ModelStatus report = model.destroy(DESTROY).clusterAway().at(1_000_000).report();

        assertThat(report.status()).isEqualTo(Status.DESTROYING);
        assertThat(report.reason()).isEqualTo("ClusterUnreachable");
        assertThat(model.once().failure()).isEqualTo(Rounds.NO_ANSWER);
    }

    @Test
    void manyObjectsGoInBatchesAndAreCounted() {
        model.destroy(DESTROY).seeing(Seen.gone().roles(2000));

        assertThat(model.writes()).hasSize(Teardown.BATCH);
        assertThat(model.report().message()).contains("left: 2000", "1800 more blockers");
    }

    @Test
    void aReportFitsItsTopicHoweverMuchIsLeft() {
        ModelStatus report =
                model.force(0, DESTROY).seeing(Seen.active().roles(50_000)).report();

        assertThat(Json.write(report).length()).isLessThan(500_000);
        assertThat(report.message()).contains(50_001 - report.leftovers().size() + " more leftovers");
    }

    @Test
    void whatAppearsAfterRemovalIsSweptAndTheModelStaysRemoved() {
        model.destroy(DESTROY).seeing(Seen.gone()).report();
        model.seeing(Seen.active().roles(1));

        assertThat(model.writes())
                .containsExactly(
                        new Action.DeleteNamespace(),
                        new Action.DeleteClusterScoped(new Resource("ClusterRole", "role-0")));
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.leftovers()).containsExactly("shop", "role-0");
    }

    @Test
    void aFinishedRemovalReadsTheSameThroughAnOutageALockAndARelease() {
        ModelStatus removed = model.destroy(DESTROY).seeing(Seen.gone()).report();

        assertThat(model.clusterAway().report()).isEqualTo(removed);
        assertThat(model.locked(true).report()).isEqualTo(removed);
        assertThat(model.send(version -> new ModelReleased(MODEL, version)).report())
                .usingRecursiveComparison()
                .ignoringFields("observed")
                .isEqualTo(removed);
    }

    @Test
    void releasedOutranksTheLockWhichOutranksTheStorageRuleWhichOutranksForce() {
        model.force(0, null).seeing(Seen.active().data(Fate.ERASED));

        assertThat(model.report().reason()).isEqualTo("StorageChoiceNeeded");
        assertThat(model.locked(true).report().reason()).isEqualTo("MigrationLock");
        assertThat(model.send(version -> new ModelReleased(MODEL, version))
                        .report()
                        .status())
                .isEqualTo(Status.RELEASED);
        assertThat(model.word().destroying()).isFalse();
    }

    @Test
    void aLockIsAcknowledgedWithoutALookAtKubernetes() {
        assertThat(model.locked(true).life().decideUnseen()).isPresent();
        assertThat(model.word().obeyedEpoch()).isPositive();
        assertThat(model.report().status()).isEqualTo(Status.AVAILABLE);
    }

    @Test
    void onlyNewParametersGiveUpAWriteThatIsUnderWay() {
        Model read = model.destroy(DESTROY).life().model();
        Model forced = model.force(0, DESTROY).life().model();

        assertThat(read.cutsShort(read)).isFalse();
        assertThat(forced.cutsShort(read)).isTrue();
        assertThat(forced.with(new ModelLock(99, MODEL, 99, true, null)).cutsShort(read))
                .isFalse();
        assertThat(forced.with(new ModelReleased(MODEL, 99)).cutsShort(read)).isFalse();
    }

    @Test
    void newParametersALockAndAReleaseOverruleARoundAndNothingElseDoes() {
        Model read = model.destroy(DESTROY).life().model();

        assertThat(Stream.of(
                        new ModelDying(MODEL, 99, false, null, ModelStorage.RELEASE, null),
                        new ModelLock(99, MODEL, 99, true, null),
                        new ModelReleased(MODEL, 99)))
                .allMatch(message -> read.with(message).overrules(read));
        assertThat(model.offers("a").running("db").life().model().overrules(read))
                .isFalse();
    }
}
