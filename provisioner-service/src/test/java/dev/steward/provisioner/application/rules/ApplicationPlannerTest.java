package dev.steward.provisioner.application.rules;

import static dev.steward.events.report.Unit.Status.ALLOCATING;
import static dev.steward.events.report.Unit.Status.ERROR;
import static dev.steward.events.report.Unit.Status.MAINTENANCE;
import static dev.steward.events.report.Unit.Status.RUNNING;
import static dev.steward.events.report.Unit.Status.TERMINATED;
import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.application.rules.Given.ALIVE;
import static dev.steward.provisioner.application.rules.Given.MODEL;
import static dev.steward.provisioner.application.rules.Given.removed;
import static dev.steward.provisioner.application.rules.Given.scaled;
import static dev.steward.provisioner.application.rules.Scene.write;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Limits;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ConfigReference;
import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicationPlannerTest {
    private static final KubernetesObject OPERATOR = ResourceType.STATEFUL_SET.named("db-operator");
    private static final KubernetesObject WORKLOAD = ResourceType.STATEFUL_SET.named("db");

    private final Scene scene = new Scene(1);

    @Test
    void aDeploymentIsStoredBeforeAnythingIsMade() {
        scene.emptied().at(Stage.ABSENT);
        assertThat(scene.plan()).isEqualTo(new Plan.Store(ApplicationProgress.NONE.deployed(1)));
        assertThat(scene.actions())
                .contains(new Action.Put(Scene.SECRET), new Action.Put(Scene.ROLE_BINDING))
                .doesNotContain(new Action.Put(Scene.TRUST));
    }

    @Test
    void activeMeansExactlyTheWantedPodsReadyAndUpToDate() {
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
        Scene podless = new Scene(1);
        podless.pods.clear();
        scene.acknowledged = false;
        assertThat(List.of(
                        scene,
                        podless,
                        new Scene(1).pod(0, true, MAINTENANCE),
                        new Scene(1).pod(0, true, ALLOCATING),
                        new Scene(1).pod(0, false, RUNNING),
                        new Scene(1).pod(1, true, TERMINATED)))
                .allMatch(one -> one.condition().status() == Status.WAITING);
    }

    @Test
    void anUnreadyPodOfAnOldRevisionIsReplacedUnlessItWouldComeBackTheSame() {
        assertThat(scene.pod(0, false, ERROR).next()).isEqualTo(write(new Action.DeletePod(Scene.podRef(0))));
        scene.edit(Scene.STATEFUL_SET, "OnDelete", "spec", "updateStrategy", "type");
        assertThat(scene.report().reason()).isEqualTo("UnitFailing");
    }

    @Test
    void aRefusalCountsOnlyWhileAPodIsMissing() {
        scene.refusal = "exceeded quota";
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
        scene.pods.clear();
        assertThat(scene.condition()).isEqualTo(Condition.error(Reason.PODS_REFUSED, "exceeded quota"));
    }

    @Test
    void aMissingSecretHoldsTheRolloutAndAMissingPullSecretExplainsAFailure() {
        scene.missing.put(
                Scene.STATEFUL_SET,
                List.of(new ConfigReference(ResourceType.SECRET, "registry", null, ConfigReference.Need.FOR_PULLING)));
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.pod(0, true, ERROR).condition().message()).contains("Secret registry is missing");

        scene.missing.put(
                Scene.STATEFUL_SET,
                List.of(new ConfigReference(ResourceType.SECRET, "mine", "key", ConfigReference.Need.REQUIRED)));
        Condition verdict = scene.outdated(Scene.STATEFUL_SET).condition();
        assertThat(verdict.message()).isEqualTo("Waiting for the Secret mine with the key key");
        assertThat(verdict.recheck()).isPositive();
    }

    @Test
    void waitingForPodsNeedsNoTimer() {
        assertThat(scene.pod(0, true, MAINTENANCE).condition().recheck()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "kubernetes"})
    void aNameThatWouldAffectOtherPodsIsRefused(String name) {
        var desired = new DesiredApplication(MODEL, new ApplicationName(name), ALIVE, scene.events, scene.policy);

        var plan = (Plan.Report) ApplicationPlanner.plan(
                desired, ApplicationState.NONE, scene.emptied().observed(desired), scene.now);

        assertThat(plan.condition().reason()).isEqualTo(Reason.NAME_RESERVED);
    }

    @Test
    void aDeploymentThatFindsItsNameTakenGoesBackToAbsent() {
        assertThat(scene.emptied().foreign(Scene.STATEFUL_SET).report().reason())
                .isEqualTo("NameTaken");
        assertThat(scene.progress.stage()).isEqualTo(Stage.ABSENT);
    }

    @Test
    void nothingOfARefusedChangeIsWrittenAndScaleGoesOn() {
        scene.want("\"service\": {\"type\": \"NodePort\"}, \"restartToken\": \"new\"")
                .send(scaled(3, 3));
        assertThat(scene.next())
                .isEqualTo(new Plan.Write(
                        List.of(new Action.Put(Scene.SERVICE), new Action.Put(Scene.STATEFUL_SET)), true));

        scene.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "no"));

        assertThat(scene.actions()).containsExactly(new Action.Scale(Scene.STATEFUL_SET, 3));
        assertThat(scene.replicas(3).report().reason()).isEqualTo("ClusterRefused");
    }

    @Test
    void anOldCharmWaitsForItsUpgradeOrItsRemoval() {
        scene.emptied().at(Stage.ABSENT).want("\"charmFormat\": 1");
        scene.legacy.add(OPERATOR);
        assertThat(scene.report().reason()).isEqualTo("CharmFormat");
        assertThat(scene.send(removed(3, KEEP)).condition().status()).isEqualTo(Status.REMOVED);
        assertThat(scene.want("\"charmFormat\": 2").next()).isEqualTo(write(new Action.DeleteLegacy(OPERATOR.ref())));
    }

    @Test
    void aLegacyWorkloadIsGoneBeforeItsOperatorGoesAndNeverTakesItsClaimsAlong() {
        scene.emptied().foreign(Scene.STATEFUL_SET);
        scene.legacy.add(WORKLOAD);
        scene.legacy.add(OPERATOR);
        assertThat(scene.next()).isEqualTo(write(new Action.DeleteLegacy(Scene.STATEFUL_SET)));
        scene.legacy.set(0, WORKLOAD.with("now", "metadata", "deletionTimestamp"));
        assertThat(scene.report().reason()).isEqualTo("LegacyRemains");
        scene.legacy.set(0, WORKLOAD.with("Delete", "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted"));
        assertThat(scene.condition().status()).isEqualTo(Status.BLOCKED);
    }

    @Test
    void whatOthersMadeIsNeverWrittenWhateverIsSent() {
        scene.live.keySet().retainAll(List.of(Scene.STATEFUL_SET));
        scene.foreign(Scene.STATEFUL_SET).want("\"statusOnly\": true").send(scaled(3, 5));

        assertThat(scene.report().scale()).isOne();
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.progress).isEqualTo(ApplicationProgress.NONE);

        scene.pods.clear();
        assertThat(scene.send(removed(4, DESTROY)).condition().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void statusOnlyRepairsNothingButStillRevokesTrustAndRemovesWhatStewardMade() {
        Scene own = new Scene(1, "\"trust\": true").deleted(Scene.SERVICE).want("\"statusOnly\": true");

        assertThat(own.actions()).containsExactly(new Action.Delete(Scene.TRUST));
        assertThat(own.deleted(Scene.TRUST).condition()).isEqualTo(Condition.ACTIVE);
        assertThat(own.send(removed(4, KEEP)).actions()).startsWith(new Action.Delete(Scene.STATEFUL_SET));
    }

    @Test
    void aDyingModelRunsOnUntilTheUndertakerAccepts() {
        scene.model = ALIVE.with(new ModelDying(MODEL, 2, true, null, null, null), true);
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void nothingIsWrittenUnderTheLockOrAfterARelease() {
        DesiredModel locked = ALIVE.with(new ModelLock(1, MODEL, 5, true, null), true);
        DesiredModel released = ALIVE.with(new ModelReleased(MODEL, 2), true);
        for (Scene pending : List.of(
                new Scene(1).outdated(Scene.SERVICE),
                new Scene(1, "\"trust\": true").want("\"trust\": false"),
                new Scene(1).send(scaled(2, 0)),
                new Scene(1).send(removed(2, DESTROY)))) {
            pending.model = locked;
            assertThat(pending.report().reason()).isEqualTo("MigrationLock");
            assertThat(pending.report().units()).allMatch(unit -> unit.life() == Unit.Life.ALIVE);
            assertThat(pending.desired().allowsRecording()).isFalse();
            pending.model = released;
            assertThat(pending.report().reason()).isEqualTo("ModelReleased");
            assertThat(pending.desired().allowsRecording()).isFalse();
        }
        assertThat(NamespaceStatus.wantedBy(locked)).isEmpty();
        assertThat(NamespaceStatus.wantedBy(released)).isEmpty();
    }

    @Test
    void cachedPodsThatAreOlderThanTheStatefulSetsStatusDoNotMakeItActive() {
        for (String count : List.of("replicas", "updatedReplicas", "readyReplicas")) {
            assertThat(new Scene(1)
                            .edit(Scene.STATEFUL_SET, 0, "status", count)
                            .condition()
                            .status())
                    .isEqualTo(Status.WAITING);
        }
    }

    @ParameterizedTest
    @CsvSource({"x, 0", "é, 1", "€, 64", "😀, 64", "\", 8"})
    void aReportOnAThousandUnitsWithLongMessagesFitsIntoARecord(String letter, int volumes) {
        List<String> storage =
                IntStream.range(0, volumes).mapToObj(volume -> "data" + volume).toList();
        var large = new Scene(
                Limits.SCALE,
                storage.stream()
                        .map(name -> "{\"name\": \"" + name + "\", \"size\": \"1Gi\"}")
                        .collect(joining(",", "\"storage\": [", "]")));
        List<String> stems = storage.stream()
                .map(name -> Names.claimTemplate(Given.DB, name) + "-db-")
                .toList();
        for (int ordinal = 0; ordinal < Limits.SCALE; ordinal++) {
            large.pod(ordinal, "uid", true, ERROR, letter.repeat(Limits.MESSAGE_LENGTH));
            for (String stem : stems) {
                large.claim(stem + ordinal, "1Gi", "1Gi", true, UnaryOperator.identity())
                        .claim(stem + (ordinal + Limits.SCALE), "1Gi", "1Gi", true, UnaryOperator.identity());
            }
        }

        // This many claims are refused now, but an earlier release may have made them.
        ObservedApplication observed = large.observed();
        ApplicationStatus report = large.state()
                .reporting(ApplicationHealth.of(large.progress, observed), large.desired(), observed, large.now)
                .report();

        assertThat(Codec.encode(new Envelope("id", "/steward/provisioner", Instant.EPOCH, report)))
                .hasSizeLessThan(1_000_000);
        assertThat(report.units())
                .hasSize(Limits.SCALE)
                .allMatch(unit -> unit.message().startsWith(letter));
        assertThat(report.message()).contains("To fit this report", "db-0");
    }

    @Test
    void theWorkloadsMessageOfAVeryLargeModelFitsIntoARecord() {
        List<DeployedApplication> names = IntStream.range(10_000, 50_000)
                .mapToObj(number -> new DeployedApplication("a".repeat(47) + number, number % 2 == 0))
                .toList();

        assertThat(Json.bytes(NamespaceStatus.PENDING.statement(MODEL, ALIVE, names)))
                .isLessThan(1_000_000);
    }
}
