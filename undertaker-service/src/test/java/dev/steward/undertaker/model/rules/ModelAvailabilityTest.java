package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.MODEL;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads.GuardRailStatus;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelAvailabilityTest {
    private static final GuardRails LABELLED = Json.read("{\"labels\": {\"tier\": \"gold\"}}", GuardRails.class);

    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void aModelIsAvailableOnlyWithTheGuardRailsOfTheEventInEffect() {
        assertThat(model.guardRails(null).summary()).isEqualTo("waiting GuardRailsPending");
        assertThat(model.drained().summary()).isEqualTo("available");

        assertThat(model.send(ModelAvailabilityTest::labelled).summary()).isEqualTo("waiting GuardRailsPending");
        assertThat(model.clusterUnreachable().summary()).isEqualTo("waiting GuardRailsPending");
        assertThat(model.drained().summary()).isEqualTo("available");
        assertThat(model.report().labels()).isEqualTo(Map.of("tier", "gold"));
        assertThat(model.report().cluster()).isEqualTo(ClusterName.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({
        "NameTaken, blocked NameTaken",
        "ClusterRefused, blocked ClusterRefused",
        "SecretMissing, waiting SecretMissing",
        "FromALaterRelease, waiting GuardRailsPending"
    })
    void theProvisionersReasonIsPassedOn(String reason, String summary) {
        model.guardRails(new GuardRailStatus(1, reason, "The cause", List.of()));

        assertThat(model.summary()).isEqualTo(summary);
        assertThat(model.report().message()).isEqualTo("The cause");
    }

    @Test
    void theProvisionersWarningsArePassedOnUntilTheDestroy() {
        var replaced = new Warning("SecretReplaced", "It has new values", START);
        model.guardRails(new GuardRailStatus(1, null, "", List.of(replaced)));

        assertThat(model.report().warnings()).containsExactly(replaced);
        assertThat(model.retire(10, DESTROY).report().warnings()).containsExactly(replaced);
        assertThat(model.at(10).report().warnings()).isEmpty();
    }

    @Test
    void withoutAProvisionerTheMessageSaysThatNobodyAppliesTheGuardRails() {
        assertThat(model.withoutProvisioner().guardRails(null).report().message())
                .isEmpty();

        assertThat(model.send(ModelAvailabilityTest::labelled).summary()).isEqualTo("available");
        assertThat(model.report().message()).contains("no provisioner is deployed to apply them");
    }

    @Test
    void aModelInAnUnknownClusterIsNeverReadAndOnlyForceRemovesIt() {
        var elsewhere = ModelLifecycleFixture.inCluster("east");

        assertThat(elsewhere.summary()).isEqualTo("waiting ClusterUnknown");
        assertThat(elsewhere.report().cluster()).hasToString("east");
        assertThat(elsewhere.retire(10, null).summary()).isEqualTo("waiting ClusterUnknown");
        assertThat(elsewhere.at(10).summary()).isEqualTo("blocked ClusterUnknown");
        assertThat(elsewhere.destroy(DESTROY).summary()).isEqualTo("destroying ClusterUnknown");
        assertThat(elsewhere.plan(ClusterObservation.Cached.NO_NAMESPACE))
                .isInstanceOf(ModelLifecyclePlan.Report.class);
        assertThat(elsewhere.requeueDelay()).isEmpty();
        assertThat(elsewhere.force(0, DESTROY).summary()).isEqualTo("removed ClusterUnknown");
        assertThat(elsewhere.leftovers()).containsExactly("shop");
        assertThat(elsewhere.writes()).isEmpty();
    }

    private static ModelCreated labelled(long version) {
        return new ModelCreated(MODEL, version, new ModelName("shop"), false, null, null, null, LABELLED);
    }
}
