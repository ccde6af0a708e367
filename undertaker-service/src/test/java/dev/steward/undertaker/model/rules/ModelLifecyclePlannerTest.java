package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.MODEL;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Resource;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModelLifecyclePlannerTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void aLivingModelIsNeverWrittenTo() {
        model.observing(
                ObservedModelBuilder.active().boundClaim(ReclaimOutcome.DELETED).clusterRoles(1));

        assertThat(model.writes()).isEmpty();
        assertThat(model.report().status()).isEqualTo(Status.AVAILABLE);
        assertThat(model.locked(false).lifeMessage().destroying()).isFalse();
    }

    @Test
    void theAcceptanceIsStoredAndPublishedBeforeAnythingIsDeleted() {
        assertThat(model.destroy(DESTROY).runOnce().actions()).isEmpty();
        assertThat(model.lifeMessage().destroying()).isTrue();
        assertThat(model.lifeMessage().storage()).isEqualTo(DESTROY);
        assertThat(model.writes()).containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void aDestroyWaitsUntilTheModelIsEmptyThenDeletesThenConfirms() {
        model.running("db").offers("shop.db").destroy(DESTROY);

        assertThat(model.blockers()).containsExactly("provisioner", "db", "shop.db");
        assertThat(model.drained().blockers()).containsExactly("shop.db");
        assertThat(model.writes()).isEmpty();
        assertThat(model.requeueDelay()).isEmpty();
        assertThat(model.offers().writes()).containsExactly(new ModelCleanupAction.DeleteNamespace());
        assertThat(model.observing(ObservedModelBuilder.terminating()).report().status())
                .isEqualTo(Status.DESTROYING);
        assertThat(model.observing(ObservedModelBuilder.gone().clusterRoles(1))
                        .report()
                        .reason())
                .isEqualTo("ClusterObjectsRemain");
        assertThat(model.observing(ObservedModelBuilder.gone()).report().status())
                .isEqualTo(Status.REMOVED);
        assertThat(model.requeueDelay()).isEmpty();
    }

    @Test
    void aProvisionerThatIsNotDeployedIsNotAwaited() {
        assertThat(model.running("db").withoutProvisioner().destroy(DESTROY).writes())
                .containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void aResourcesEventThatTheDestroyNamesIsAwaited() {
        model.send(version -> new ModelDying(MODEL, version, false, null, DESTROY, version + 1));

        assertThat(model.blockers()).containsExactly("steward.model.resources-changed");
        assertThat(model.offers().writes()).containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void aBlockerKeepsTheTimeAtWhichItWasFirstSeenAlsoThroughAnOutage() {
        ModelStatus first = model.destroy(DESTROY)
                .observing(ObservedModelBuilder.terminating().stuckConfigMap("map"))
                .report();

        assertThat(first.blockers())
                .contains(new Blocker("ConfigMap", "map", "is held by the finalizer example.com/hold", START));
        assertThat(model.at(30).clusterUnreachable().blockers()).containsExactly("kubernetes", "shop", "map");
        assertThat(model.at(60)
                        .observing(ObservedModelBuilder.terminating().stuckConfigMap("map"))
                        .report())
                .isEqualTo(first);
    }

    @Test
    void aClusterThatFailsIsShownAndNeverTakenForSuccess() {
        ModelStatus report =
                model.destroy(DESTROY).clusterUnreachable().at(1_000_000).report();

        assertThat(report.status()).isEqualTo(Status.DESTROYING);
        assertThat(report.reason()).isEqualTo("ClusterUnreachable");
        assertThat(model.runOnce().failure()).isEqualTo(KubernetesCallFailure.NO_ANSWER);
    }

    @Test
    void manyObjectsGoInBatchesAndAreCounted() {
        model.destroy(DESTROY).observing(ObservedModelBuilder.gone().clusterRoles(2000));

        assertThat(model.writes()).hasSize(NamespaceCleanupRules.MAX_WRITES_PER_RUN);
        assertThat(model.report().message()).contains("left: 2000", "1800 more blockers");
    }

    @Test
    void aReportFitsItsTopicHoweverMuchIsLeft() {
        ModelStatus report = model.force(0, DESTROY)
                .observing(ObservedModelBuilder.active().clusterRoles(50_000))
                .report();

        assertThat(Json.write(report).length()).isLessThan(500_000);
        assertThat(report.message()).contains(50_001 - report.leftovers().size() + " more leftovers");
    }

    @Test
    void whatAppearsAfterRemovalIsSweptAndTheModelStaysRemoved() {
        model.destroy(DESTROY).observing(ObservedModelBuilder.gone()).report();
        model.observing(ObservedModelBuilder.active().clusterRoles(1));

        assertThat(model.writes())
                .containsExactly(
                        new ModelCleanupAction.DeleteNamespace(),
                        new ModelCleanupAction.DeleteClusterScoped(new Resource("ClusterRole", "role-0")));
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.leftovers()).containsExactly("shop", "role-0");
    }

    @Test
    void aFinishedRemovalReadsTheSameThroughAnOutageALockAndARelease() {
        ModelStatus removed =
                model.destroy(DESTROY).observing(ObservedModelBuilder.gone()).report();

        assertThat(model.clusterUnreachable().report()).isEqualTo(removed);
        assertThat(model.locked(true).report()).isEqualTo(removed);
        assertThat(model.send(version -> new ModelReleased(MODEL, version)).report())
                .usingRecursiveComparison()
                .ignoringFields("observed")
                .isEqualTo(removed);
    }

    @Test
    void releasedOutranksTheLockWhichOutranksTheStorageRuleWhichOutranksForce() {
        model.force(0, null).observing(ObservedModelBuilder.active().boundClaim(ReclaimOutcome.DELETED));

        assertThat(model.report().reason()).isEqualTo("StorageChoiceNeeded");
        assertThat(model.locked(true).report().reason()).isEqualTo("MigrationLock");
        assertThat(model.send(version -> new ModelReleased(MODEL, version))
                        .report()
                        .status())
                .isEqualTo(Status.RELEASED);
        assertThat(model.lifeMessage().destroying()).isFalse();
    }

    @Test
    void aLockIsAcknowledgedWithoutReadingKubernetes() {
        assertThat(model.locked(true).plan(ClusterObservation.Cached.INCONCLUSIVE))
                .isInstanceOf(ModelLifecyclePlan.Store.class);
        assertThat(model.lifeMessage().obeyedEpoch()).isPositive();
        assertThat(model.report().status()).isEqualTo(Status.AVAILABLE);
    }

    @Test
    void onlyNewParametersGiveUpAWriteThatIsUnderWay() {
        LatestModelEvents read = model.destroy(DESTROY).events();
        LatestModelEvents forced = model.force(0, DESTROY).events();

        assertThat(read.cancelsWriteFor(read)).isFalse();
        assertThat(forced.cancelsWriteFor(read)).isTrue();
        assertThat(forced.with(new ModelMigrationLock(99, MODEL, 99, true, null))
                        .cancelsWriteFor(read))
                .isFalse();
        assertThat(forced.with(new ModelReleased(MODEL, 99)).cancelsWriteFor(read))
                .isFalse();
    }

    @Test
    void newParametersALockAndAReleaseOverruleARunAndNothingElseDoes() {
        LatestModelEvents read = model.destroy(DESTROY).events();

        assertThat(Stream.of(
                        new ModelDying(MODEL, 99, false, null, ModelStorage.RELEASE, null),
                        new ModelMigrationLock(99, MODEL, 99, true, null),
                        new ModelReleased(MODEL, 99)))
                .allMatch(message -> read.with(message).overrules(read));
        assertThat(model.offers("a").running("db").events().overrules(read)).isFalse();
    }
}
