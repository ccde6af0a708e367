package dev.steward.events.version;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelUuid;
import org.junit.jupiter.api.Test;

class ScaleRulesTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ApplicationName WEB = new ApplicationName("web");
    private static final Specification TWO_REPLICAS = Json.read("""
            {"objects": [
              {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {"replicas": 2}},
              {"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": {"name": "a"},
               "spec": {"scaleTargetRef": {"kind": "Deployment", "name": "web"}}}]}""", Specification.class);

    @Test
    void onEqualVersionsARemovalWinsOverAScaleAndAScaleOverASpecification() {
        var removed = new ApplicationRemoved(MODEL, WEB, 5, ApplicationStorage.KEEP);

        assertThat(ScaleRules.statedScale(scaled(5, 3), scaled(5, 4), null)).isEqualTo(scaled(5, 3));
        assertThat(ScaleRules.statedScale(scaled(5, 3), scaled(5, 4), removed)).isNull();
        assertThat(ScaleRules.statedScale(scaled(5, 3), scaled(6, 4), removed)).isEqualTo(scaled(6, 4));
        assertThat(RemovalEventPrecedence.latest(removed, scaled(5, 3), null)).contains(removed);
        assertThat(RemovalEventPrecedence.latest(removed, scaled(6, 3), desired(6)))
                .contains(scaled(6, 3));
    }

    @Test
    void theReplicasOfAManifestWinOnlyOverAnOlderScale() {
        assertThat(ScaleRules.requestedScale(desired(5))).hasValue(2);
        assertThat(ScaleRules.effectiveScale(desired(5), scaled(4, 3))).hasValue(2);
        assertThat(ScaleRules.effectiveScale(desired(5), scaled(5, 3))).hasValue(3);
        assertThat(ScaleRules.effectiveScale(null, null)).isEmpty();
    }

    @Test
    void anAutoscalerControlsOnlyTheWorkloadOfItsTargetsGroupKindAndName() {
        ObjectRef workload = ScaleRules.scaledWorkload(WEB, TWO_REPLICAS).orElseThrow();

        assertThat(ScaleRules.autoscalers(TWO_REPLICAS)).containsOnlyKeys(workload);
    }

    private static ApplicationDesired desired(long version) {
        return new ApplicationDesired(MODEL, WEB, version, null, TWO_REPLICAS);
    }

    private static ApplicationScaled scaled(long version, int scale) {
        return new ApplicationScaled(MODEL, WEB, version, scale);
    }
}
