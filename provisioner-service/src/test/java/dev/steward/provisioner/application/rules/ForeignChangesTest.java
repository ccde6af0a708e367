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
class ForeignChangesTest {
    private static final String WITH_DEBUG = "\"podTemplate\": {\"spec\": {\"containers\": [%s]}}"
            .formatted("{\"name\": \"db\", \"env\": [{\"name\": \"DEBUG\", \"value\": \"1\"}]}");
    private static final String OWNS_DEBUG = """
            {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{~name~:~db~}':
              {'f:env': {'.': {}, 'k:{~name~:~DEBUG~}': {'.': {}, 'f:name': {}, 'f:value': {}}}}}}}}}""";

    private final Scene scene = new Scene(1);

    @BeforeEach
    void reportOnce() {
        assertThat(scene.report().warnings()).isEmpty();
    }

    @Test
    void aRepairNamesTheFieldAndWhoHadChangedItUntilTheNextSpecification() {
        scaleByHand();
        repairTheScale();

        assertThat(scene.report().warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.reason()).isEqualTo("Repaired");
            assertThat(warning.message()).contains("StatefulSet db: autoscaler changed spec.replicas");
        });
        assertThat(scene.want("\"trust\": false").warnings()).isEmpty();
    }

    @Test
    void aDeletedObjectIsNamed() {
        scene.deleted(Scene.SERVICE).written();

        assertThat(scene.applied().report().warnings().getFirst().message()).contains("Service db: someone deleted it");
    }

    @Test
    void whatAnEventAsksForIsNoRepair() {
        scene.send(Given.scaled(2, 2)).written();
        assertThat(scene.replicas(2).warnings()).isEmpty();

        scene.want(WITH_DEBUG).written();
        assertThat(scene.applied().warnings()).isEmpty();
    }

    @Test
    void aFightBlocksTheApplicationAndSlowsTheRepairsUntilOneHasHeld() {
        for (int round = 1; round <= 5; round++) {
            assertThat(scene.report().status()).isEqualTo(Status.ACTIVE);
            scene.now = scene.now.plusSeconds(15);
            scaleByHand();
            repairTheScale();
        }
        assertThat(scene.report().reason()).isEqualTo("Contested");

        scaleByHand();
        assertThat(scene.condition().recheck()).hasSeconds(1);
        scene.now = scene.now.plusSeconds(1);
        repairTheScale();
        scaleByHand();
        assertThat(scene.condition().recheck()).hasSeconds(2);
        scene.now = scene.now.plusSeconds(2);
        repairTheScale();

        scene.now = scene.now.plus(scene.condition().recheck());
        assertThat(scene.report().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void repairsThatHoldAreNoFight() {
        for (int round = 0; round < 10; round++) {
            scene.now = scene.now.plusSeconds(60);
            scaleByHand();
            repairTheScale();
            assertThat(scene.report().status()).isEqualTo(Status.ACTIVE);
        }
    }

    @Test
    void aFieldThatARollbackBringsBackIsRemovedAgain() {
        Object earlier = deployWithDebugAndDropIt();
        scene.edit(Scene.STATEFUL_SET, earlier, "spec", "template");
        managedBy("kubectl", OWNS_DEBUG);

        var reclaim = (Action.Reclaim) scene.actions().getFirst();
        assertThat(reclaim.fields())
                .map(field -> field.field().path().toString())
                .containsExactly("spec.template.spec.containers[db].env");
    }

    @Test
    void theSameVariableWithAnotherValueIsSomeonesOwnAndIsReportedWhileItIsThere() {
        String earlier = Json.write(deployWithDebugAndDropIt());
        KubernetesObject before = scene.live.get(Scene.STATEFUL_SET);
        scene.edit(Scene.STATEFUL_SET, Json.read(earlier.replace("\"1\"", "\"2\""), Map.class), "spec", "template");
        managedBy("kubectl-set", OWNS_DEBUG);

        assertThat(scene.report().warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.reason()).isEqualTo("ForeignChange");
            assertThat(warning.message()).contains("kubectl-set added spec.template.spec.containers[db].env[DEBUG]");
        });
        scene.live.put(Scene.STATEFUL_SET, before);
        assertThat(scene.warnings()).isEmpty();
    }

    @Test
    void anAdditionToAValueThatKubernetesKeepsWholeIsUndone() {
        scene.want("\"constraints\": {\"arch\": \"amd64\"}").applied().report();
        scene.edit(Scene.STATEFUL_SET, "ssd", "spec", "template", "spec", "nodeSelector", "disk");
        managedBy("kubectl", "{'f:spec': {'f:template': {'f:spec': {'f:nodeSelector': {}}}}}");

        assertThat(scene.written()).singleElement().isInstanceOf(Action.Reclaim.class);
        assertThat(scene.history.repairs().describe().orElseThrow())
                .endsWith("kubectl added to spec.template.spec.nodeSelector");
    }

    @Test
    void aBindingThatANewSettingReplacesWasNotDeletedBySomeone() {
        scene.want("\"trust\": true").applied().report();
        scene.policy = new OperatorPolicy(List.of("shop"), List.of(), "view", Set.of());

        scene.written();
        scene.deleted(Scene.TRUST).written();

        assertThat(scene.applied().warnings()).isEmpty();
    }

    private Object deployWithDebugAndDropIt() {
        scene.want(WITH_DEBUG).applied().edit(Scene.STATEFUL_SET, 2, "metadata", "generation");
        scene.report();
        Object template =
                scene.live.get(Scene.STATEFUL_SET).at("spec", "template").value();
        scene.want("\"trust\": false").applied().report();
        return template;
    }

    private void scaleByHand() {
        scene.replicas(3);
        managedBy("autoscaler", "{'f:spec': {'f:replicas': {}}}");
    }

    private void repairTheScale() {
        assertThat(scene.written()).containsExactly(new Action.Scale(Scene.STATEFUL_SET, 1));
        scene.replicas(1).edit(Scene.STATEFUL_SET, null, "metadata", "managedFields");
    }

    /** The field set is JSON with single quotes, and with a tilde for each quote inside a key. */
    private void managedBy(String manager, String fieldSet) {
        Object fields = Json.read(fieldSet.replace('\'', '"').replace("~", "\\\""), Map.class);
        scene.edit(
                Scene.STATEFUL_SET,
                List.of(Map.of("manager", manager, "operation", "Update", "fieldsV1", fields)),
                "metadata",
                "managedFields");
    }
}
