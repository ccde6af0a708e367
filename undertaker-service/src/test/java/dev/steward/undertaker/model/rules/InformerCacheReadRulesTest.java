package dev.steward.undertaker.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelStorage;
import dev.steward.undertaker.model.rules.ClusterObservation.Cached;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InformerCacheReadRulesTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void aCacheWithoutTheNamespaceCountsOnlyUntilSomeoneHasSeenIt() {
        assertThat(model.plan(Cached.NO_NAMESPACE))
                .as("the provisioner has")
                .isInstanceOf(ModelLifecyclePlan.Observe.class);

        model.send(next -> workloads(next, ModelWorkloads.Namespace.PENDING));
        assertThat(reportFrom(Cached.NO_NAMESPACE).reason()).isEqualTo(Reason.NO_NAMESPACE);

        model.report();
        assertThat(model.plan(Cached.NO_NAMESPACE))
                .as("the undertaker has")
                .isInstanceOf(ModelLifecyclePlan.Observe.class);
    }

    @Test
    void aDestroyReadsKubernetesDuringADrainOnlyIfNoApplicationHasGoneSinceItsLastRun() {
        model.send(next -> workloads(next, ModelWorkloads.Namespace.READY, "db", "web"))
                .destroy(ModelStorage.RELEASE)
                .report();
        assertThat(model.plan(Cached.ACTIVE_NAMESPACE)).isInstanceOf(ModelLifecyclePlan.Observe.class);

        model.running("db");
        assertThat(reportFrom(Cached.ACTIVE_NAMESPACE).blockers())
                .map(ModelDestroyBlocker::name)
                .contains("db")
                .doesNotContain("web");
        assertThat(model.plan(Cached.INCONCLUSIVE)).isInstanceOf(ModelLifecyclePlan.Observe.class);

        assertThat(model.drained().plan(Cached.ACTIVE_NAMESPACE)).isInstanceOf(ModelLifecyclePlan.Observe.class);
    }

    @Test
    void onlyADeleteThatCouldCostDataAndARemovalNeedFreshVolumes() {
        model.destroy(ModelStorage.RELEASE);

        assertThat(needsFreshVolumes(ObservedModelBuilder.active().boundClaim(ObservedModel.ReclaimOutcome.DELETED)))
                .isFalse();
        assertThat(needsFreshVolumes(
                        ObservedModelBuilder.terminating().boundClaim(ObservedModel.ReclaimOutcome.RETAINED)))
                .isFalse();
        assertThat(needsFreshVolumes(ObservedModelBuilder.active()
                        .claimQuota(ObservedModel.ClaimQuota.ENFORCED)
                        .claim("data", false)))
                .isTrue();
        assertThat(needsFreshVolumes(ObservedModelBuilder.active()
                        .claimQuota(ObservedModel.ClaimQuota.ENFORCED)
                        .boundClaim(ObservedModel.ReclaimOutcome.RETAINED)))
                .isTrue();
        assertThat(needsFreshVolumes(ObservedModelBuilder.gone().volume(ObservedModel.ReclaimOutcome.RETAINED)))
                .isTrue();
    }

    private boolean needsFreshVolumes(ObservedModelBuilder observed) {
        model.observing(observed).report();
        return model.plan(new ClusterObservation.Read(
                                observed.withCachedVolumes().build()))
                        instanceof ModelLifecyclePlan.Observe again
                && again.request().freshVolumes();
    }

    private ModelCondition reportFrom(Cached cached) {
        return ((ModelLifecyclePlan.Report) model.plan(cached)).condition();
    }

    private static ModelWorkloads workloads(long sequence, ModelWorkloads.Namespace state, String... applications) {
        return new ModelWorkloads(
                sequence,
                ModelLifecycleFixture.MODEL,
                state,
                "",
                Stream.of(applications).map(ApplicationName::new).toList(),
                List.of(),
                false,
                0,
                null,
                null,
                null);
    }
}
