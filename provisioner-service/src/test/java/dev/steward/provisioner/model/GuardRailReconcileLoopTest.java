package dev.steward.provisioner.model;

import static dev.steward.provisioner.model.InMemoryModelFixture.MODEL;
import static dev.steward.provisioner.model.InMemoryModelFixture.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.runtime.work.ReconcileOutcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GuardRailReconcileLoopTest {
    private static final ObjectRef QUOTA = ResourceType.RESOURCE_QUOTA.ref("steward-quota");
    private static final ObjectRef ISOLATION = ResourceType.NETWORK_POLICY.ref("steward-isolation");
    private static final String WITH_QUOTA = "{\"quota\": {\"pods\": \"3\"}}";

    private final InMemoryModelFixture model = new InMemoryModelFixture();

    @Test
    void aNewModelCostsOneReadAndOneCreateForEachObjectWithTheQuotaLast() {
        model.create("""
                {"quota": {"secrets": "0"}, "limits": {"max": {"cpu": "1"}}, "secrets": [{"name": "db", "generate": ["a"]}]}""");

        model.settle();

        assertThat(model.calls)
                .containsExactly(
                        "get Namespace shop",
                        "create Namespace shop",
                        "create Secret db",
                        "create NetworkPolicy steward-isolation",
                        "create LimitRange steward-limits",
                        "create ResourceQuota steward-quota");
    }

    @Test
    void podsWaitUntilTheQuotasControllerHasSeenIt() {
        model.create(WITH_QUOTA);

        assertThat(model.settle()).isNull();
        assertThat(model.stored.awaitsRun(model.desired)).isTrue();
        assertThat(model.settleAfterGrace().reason()).isEqualTo("GuardRailsPending");
        assertThat(model.awaited().orElseThrow()).contains("ResourceQuota steward-quota");

        enforceQuota();

        assertThat(model.settle().reason()).isNull();
        assertThat(model.awaited()).isEmpty();
        assertThat(model.calls).isEmpty();
    }

    @Test
    void guardRailsCountOnlyForTheirOwnVersionAndNamespace() {
        model.create("{}");
        model.settle();
        KubernetesObject another = ResourceType.NAMESPACE.named("shop").with("another", "metadata", "uid");

        assertThat(model.awaited()).isEmpty();
        assertThat(model.stored.awaitedGuardRails(model.desired, another)).isPresent();

        model.create("{}");

        assertThat(model.awaited()).isPresent();
    }

    @Test
    void aRepairChangesNoStatusAndWarnsUntilTheNextCreatedEvent() {
        model.create(WITH_QUOTA);
        model.settle();
        enforceQuota();
        model.settle();
        model.delete(QUOTA);
        model.put(model.get(ISOLATION).with(Map.of("app", "none"), "spec", "podSelector", "matchLabels"));

        ModelWorkloads.GuardRailStatus repairing = model.settle();

        assertThat(repairing.reason()).isNull();
        assertThat(repairing.warnings()).extracting(Warning::reason).containsExactly("Repaired", "Repaired");
        assertThat(model.get(ISOLATION).at("spec").has("podSelector")).isFalse();

        enforceQuota();
        model.create(WITH_QUOTA);

        assertThat(model.settle().warnings()).isEmpty();
    }

    @Test
    void onlyStewardsOwnGuardRailsArePrunedAndSecretsStay() {
        model.create("{\"quota\": {\"pods\": \"3\"}, \"secrets\": [{\"name\": \"db\", \"generate\": [\"a\"]}]}");
        model.settle();
        KubernetesObject quota = model.get(QUOTA);
        model.put(quota.with("steward-quota-backup", "metadata", "name"));
        model.put(quota.with("steward-no-claims", "metadata", "name").without("metadata", "annotations"));
        model.put(model.get(ISOLATION)
                .with("steward-stated", "metadata", "name")
                .with("steward-stated", "metadata", "annotations", "steward/guard-rail")
                .with("site", "metadata", "labels", StewardLabels.STATED_BY));

        model.create("{\"network\": \"open\"}");

        assertThat(model.settle().warnings()).isEmpty();
        assertThat(model.calls)
                .filteredOn(call -> !call.startsWith("get "))
                .containsExactly("delete " + ISOLATION, "delete " + QUOTA);
    }

    @Test
    void anApplicationsObjectOfTheSameNameIsNotTakenAndHoldsUpNoOther() {
        model.create("{\"network\": \"open\"}");
        model.settle();
        KubernetesObject theirs = model.put(ResourceType.NETWORK_POLICY
                .named(ISOLATION.name())
                .with("shop", "metadata", "namespace")
                .with(StewardLabels.ofStated(MODEL, new ApplicationName("site")), "metadata", "labels"));

        model.create(WITH_QUOTA);

        assertThat(model.settle().reason()).isEqualTo("NameTaken");
        assertThat(model.get(ISOLATION)).isEqualTo(theirs);
        assertThat(model.get(QUOTA)).isNotNull();
    }

    @Test
    void aPausedModelIsSetUpOnceAndThenOnlyObserved() {
        model.create("{}");
        model.changeState(ModelRunState.PAUSED);

        assertThat(model.settle().reason()).isNull();

        model.delete(ISOLATION);

        assertThat(model.settleAfterGrace().message()).contains("steward-isolation", "runs again");

        model.stored = NamespaceStatus.PENDING;
        model.settle();

        assertThat(model.get(ISOLATION)).as("after the database was lost").isNull();

        model.changeState(ModelRunState.RUNNING);

        assertThat(model.settle().reason()).isNull();
        assertThat(model.get(ISOLATION)).isNotNull();
    }

    @Test
    void aPausedModelKeepsLookingAtTheNameOfItsMissingNamespace() {
        model.create("{}");
        model.settle();
        model.changeState(ModelRunState.PAUSED);
        model.objects.clear();
        model.settle();

        assertThat(model.run().next().next()).isEqualTo(new ReconcileOutcome.Again(Duration.ofSeconds(5)));
    }

    @Test
    void underALockNoCallIsMadeAndTheStatusStaysTrue() {
        model.create("{}");
        model.settle();
        model.receive(Json.read(
                "{\"sequence\": 1, \"modelUuid\": \"%s\", \"locked\": true, \"epoch\": 1}".formatted(MODEL),
                ModelMigrationLock.class));
        model.create("{}");

        assertThat(model.settle()).isEqualTo(new ModelWorkloads.GuardRailStatus(2, null, "", List.of()));

        model.create("{\"labels\": {\"team\": \"a\"}, \"quota\": {\"pods\": \"1\"}}");

        assertThat(model.settleAfterGrace().reason()).isEqualTo("MigrationLock");
        assertThat(model.calls).isEmpty();
    }

    @Test
    void anExposurePolicyThatCannotBeMadeHoldsNoPodBack() {
        model.create("{}");
        model.settle();
        model.changeState(ModelRunState.PAUSED);
        model.put(Json.read("""
                {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "namespace": "shop"},
                 "spec": {"type": "NodePort", "selector": {"app": "web"}, "ports": [{"port": 80}]}}""", KubernetesObject.class));
        model.create("{}");

        assertThat(model.settle()).isEqualTo(new ModelWorkloads.GuardRailStatus(3, null, "", List.of()));
        assertThat(model.settleAfterGrace().message()).contains("steward-expose-web");
        assertThat(model.awaited()).isEmpty();
    }

    @Test
    void nothingIsReadOrWrittenForAnotherCluster() {
        model.receive(new ModelCreated(
                MODEL,
                1,
                new ModelName(NAMESPACE.name()),
                false,
                null,
                null,
                new ClusterName("east"),
                GuardRails.NONE));

        assertThat(model.settle()).isNull();
        assertThat(model.calls).isEmpty();
        assertThat(model.stored.awaitsRun(model.desired)).isFalse();
    }

    private void enforceQuota() {
        KubernetesObject quota = model.get(QUOTA);
        model.put(quota.with(quota.at("spec", "hard").value(), "status", "hard"));
    }
}
