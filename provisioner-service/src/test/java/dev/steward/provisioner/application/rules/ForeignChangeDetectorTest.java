package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What Steward does and says when others edit, scale, roll back and delete its objects. */
class ForeignChangeDetectorTest {
    private static final String WITH_DEBUG = "\"podTemplate\": {\"spec\": {\"containers\": [%s]}}"
            .formatted("{\"name\": \"db\", \"env\": [{\"name\": \"DEBUG\", \"value\": \"1\"}]}");
    private static final String OWNS_DEBUG = """
            {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{~name~:~db~}':
              {'f:env': {'.': {}, 'k:{~name~:~DEBUG~}': {'.': {}, 'f:name': {}, 'f:value': {}}}}}}}}}""";

    private final ApplicationFixture app = new ApplicationFixture(1);

    @BeforeEach
    void reportOnce() {
        assertThat(app.report().warnings()).isEmpty();
    }

    @Test
    void aRepairNamesTheFieldAndWhoHadChangedItUntilTheNextSpecification() {
        scaleByHand();
        repairTheScale();

        assertThat(app.report().warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.reason()).isEqualTo("Repaired");
            assertThat(warning.message()).contains("StatefulSet db: autoscaler changed spec.replicas");
        });
        assertThat(app.want("\"trust\": false").warnings()).isEmpty();
    }

    @Test
    void aDeletedObjectIsNamed() {
        app.deleted(ApplicationFixture.SERVICE).written();

        assertThat(app.applied().report().warnings().getFirst().message()).contains("Service db: someone deleted it");
    }

    @Test
    void objectsThatWentWithTheirNamespaceAreNamedAlthoughAReportCameInBetween() {
        app.emptied().namespace = ObjectSyncState.MISSING;
        assertThat(app.report().reason()).isEqualTo("NoNamespace");

        app.namespace = ObjectSyncState.IN_SYNC;
        app.written();

        assertThat(app.applied().warnings()).contains("Repaired");
    }

    @Test
    void whatAnEventAsksForIsNoRepair() {
        app.send(SampleApplicationEvents.scaled(2, 2)).written();
        assertThat(app.replicas(2).warnings()).isEmpty();

        app.want(WITH_DEBUG).written();
        assertThat(app.applied().warnings()).isEmpty();
    }

    @Test
    void aFightBlocksTheApplicationAndSlowsTheRepairsUntilOneHasHeld() {
        for (int round = 1; round <= 5; round++) {
            assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
            app.now = app.now.plusSeconds(15);
            scaleByHand();
            repairTheScale();
        }
        assertThat(app.report().reason()).isEqualTo("Contested");

        scaleByHand();
        assertThat(app.condition().recheck()).hasSeconds(1);
        app.now = app.now.plusSeconds(1);
        repairTheScale();
        scaleByHand();
        assertThat(app.condition().recheck()).hasSeconds(2);
        app.now = app.now.plusSeconds(2);
        repairTheScale();

        app.now = app.now.plus(app.condition().recheck());
        assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void repairsThatHoldAreNoFight() {
        for (int round = 0; round < 10; round++) {
            app.now = app.now.plusSeconds(60);
            scaleByHand();
            repairTheScale();
            assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
        }
    }

    @Test
    void aFieldThatARollbackBringsBackIsRemovedAgain() {
        Object earlier = deployWithDebugAndDropIt();
        app.edit(ApplicationFixture.STATEFUL_SET, earlier, "spec", "template");
        managedBy("kubectl", OWNS_DEBUG);

        var reclaim = (ApplicationWriteAction.Reclaim) app.actions().getFirst();
        assertThat(reclaim.fields())
                .map(field -> field.field().path().toString())
                .containsExactly("spec.template.spec.containers[db].env");
    }

    @Test
    void theSameVariableWithAnotherValueIsSomeonesOwnAndIsReportedWhileItIsThere() {
        String earlier = Json.write(deployWithDebugAndDropIt());
        KubernetesObject before = app.live.get(ApplicationFixture.STATEFUL_SET);
        app.edit(
                ApplicationFixture.STATEFUL_SET,
                Json.read(earlier.replace("\"1\"", "\"2\""), Map.class),
                "spec",
                "template");
        managedBy("kubectl-set", OWNS_DEBUG);

        assertThat(app.report().warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.reason()).isEqualTo("ForeignChange");
            assertThat(warning.message()).contains("kubectl-set added spec.template.spec.containers[db].env[DEBUG]");
        });
        app.live.put(ApplicationFixture.STATEFUL_SET, before);
        assertThat(app.warnings()).isEmpty();
    }

    @Test
    void anAdditionToAValueThatKubernetesKeepsWholeIsUndone() {
        app.want("\"constraints\": {\"arch\": \"amd64\"}").applied().report();
        app.edit(ApplicationFixture.STATEFUL_SET, "ssd", "spec", "template", "spec", "nodeSelector", "disk");
        managedBy("kubectl", "{'f:spec': {'f:template': {'f:spec': {'f:nodeSelector': {}}}}}");

        assertThat(app.written()).singleElement().isInstanceOf(ApplicationWriteAction.Reclaim.class);
        assertThat(app.history.repairs().describe().orElseThrow())
                .endsWith("kubectl added to spec.template.spec.nodeSelector");
    }

    @Test
    void aBindingThatANewSettingReplacesWasNotDeletedBySomeone() {
        app.want("\"trust\": true").applied().report();
        app.policy = new OperatorPolicy(List.of("shop"), List.of(), "view", Set.of());

        app.written();
        app.deleted(ApplicationFixture.TRUST).written();

        assertThat(app.applied().warnings()).isEmpty();
    }

    private Object deployWithDebugAndDropIt() {
        app.want(WITH_DEBUG).applied().edit(ApplicationFixture.STATEFUL_SET, 2, "metadata", "generation");
        app.report();
        Object template = app.live
                .get(ApplicationFixture.STATEFUL_SET)
                .at("spec", "template")
                .value();
        app.want("\"trust\": false").applied().report();
        return template;
    }

    private void scaleByHand() {
        app.replicas(3);
        managedBy("autoscaler", "{'f:spec': {'f:replicas': {}}}");
    }

    private void repairTheScale() {
        assertThat(app.written()).containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 1));
        app.replicas(1).edit(ApplicationFixture.STATEFUL_SET, null, "metadata", "managedFields");
    }

    /** The field set is JSON with single quotes, and with a tilde for each quote inside a key. */
    private void managedBy(String manager, String fieldSet) {
        Object fields = Json.read(fieldSet.replace('\'', '"').replace("~", "\\\""), Map.class);
        app.edit(
                ApplicationFixture.STATEFUL_SET,
                List.of(Map.of("manager", manager, "operation", "Update", "fieldsV1", fields)),
                "metadata",
                "managedFields");
    }
}
