package dev.steward.provisioner.application.rules;

import static dev.steward.events.report.Unit.Status.ALLOCATING;
import static dev.steward.events.report.Unit.Status.ERROR;
import static dev.steward.events.report.Unit.Status.MAINTENANCE;
import static dev.steward.events.report.Unit.Status.RUNNING;
import static dev.steward.events.report.Unit.Status.TERMINATED;
import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.application.rules.ApplicationFixture.write;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.ALIVE;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.MODEL;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.scaled;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.EventLimits;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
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

    private final ApplicationFixture app = new ApplicationFixture(1);

    @Test
    void aDeploymentIsStoredBeforeAnythingIsMade() {
        app.emptied().at(ApplicationStage.ABSENT);
        assertThat(app.plan()).isEqualTo(new ApplicationPlan.Store(ApplicationProgress.NONE.deployed(1)));
        assertThat(app.actions())
                .contains(
                        new ApplicationWriteAction.Put(ApplicationFixture.SECRET),
                        new ApplicationWriteAction.Put(ApplicationFixture.ROLE_BINDING))
                .doesNotContain(new ApplicationWriteAction.Put(ApplicationFixture.TRUST));
    }

    @Test
    void activeMeansExactlyTheWantedPodsReadyAndUpToDate() {
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
        ApplicationFixture podless = new ApplicationFixture(1);
        podless.pods.clear();
        app.acknowledged = false;
        assertThat(List.of(
                        app,
                        podless,
                        new ApplicationFixture(1).pod(0, true, MAINTENANCE),
                        new ApplicationFixture(1).pod(0, true, ALLOCATING),
                        new ApplicationFixture(1).pod(0, false, RUNNING),
                        new ApplicationFixture(1).pod(1, true, TERMINATED)))
                .allMatch(one -> one.condition().status() == Status.WAITING);
    }

    @Test
    void anUnreadyPodOfAnOldRevisionIsReplacedUnlessItWouldComeBackTheSame() {
        assertThat(app.pod(0, false, ERROR).next())
                .isEqualTo(write(new ApplicationWriteAction.DeletePod(ApplicationFixture.podRef(0))));
        app.edit(ApplicationFixture.STATEFUL_SET, "OnDelete", "spec", "updateStrategy", "type");
        assertThat(app.report().reason()).isEqualTo("UnitFailing");
    }

    @Test
    void aRefusalCountsOnlyWhileAPodIsMissing() {
        app.refusal = "exceeded quota";
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
        app.pods.clear();
        assertThat(app.condition()).isEqualTo(Condition.error(Reason.PODS_REFUSED, "exceeded quota"));
    }

    @Test
    void aMissingSecretHoldsTheRolloutAndAMissingPullSecretExplainsAFailure() {
        app.missing.put(
                ApplicationFixture.STATEFUL_SET,
                List.of(new SecretOrConfigMapReference(
                        ResourceType.SECRET, "registry", null, SecretOrConfigMapReference.Need.FOR_PULLING)));
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.pod(0, true, ERROR).condition().message()).contains("Secret registry is missing");

        app.missing.put(
                ApplicationFixture.STATEFUL_SET,
                List.of(new SecretOrConfigMapReference(
                        ResourceType.SECRET, "mine", "key", SecretOrConfigMapReference.Need.REQUIRED)));
        Condition condition = app.outdated(ApplicationFixture.STATEFUL_SET).condition();
        assertThat(condition.message()).isEqualTo("Waiting for the Secret mine with the key key");
        assertThat(condition.recheck()).isPositive();
    }

    @Test
    void waitingForPodsNeedsNoTimer() {
        assertThat(app.pod(0, true, MAINTENANCE).condition().recheck()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "kubernetes"})
    void aNameThatWouldAffectOtherPodsIsRefused(String name) {
        var desired = new DesiredApplication(
                MODEL, new ApplicationName(name), ALIVE, NamespaceStatus.PENDING, app.events, app.policy);

        var plan = (ApplicationPlan.Report) ApplicationPlanner.plan(
                desired, ApplicationState.NONE, app.emptied().observed(desired), app.now);

        assertThat(plan.condition().reason()).isEqualTo(Reason.NAME_RESERVED);
    }

    @Test
    void aDeploymentThatFindsItsNameTakenGoesBackToAbsent() {
        assertThat(app.emptied()
                        .foreign(ApplicationFixture.STATEFUL_SET)
                        .report()
                        .reason())
                .isEqualTo("NameTaken");
        assertThat(app.progress.stage()).isEqualTo(ApplicationStage.ABSENT);
    }

    @Test
    void nothingOfARefusedChangeIsWrittenAndScaleGoesOn() {
        app.want("\"service\": {\"type\": \"NodePort\"}, \"restartToken\": \"new\"")
                .send(scaled(3, 3));
        assertThat(app.next())
                .isEqualTo(new ApplicationPlan.Write(
                        List.of(
                                new ApplicationWriteAction.Put(ApplicationFixture.SERVICE),
                                new ApplicationWriteAction.Put(ApplicationFixture.STATEFUL_SET)),
                        true));

        app.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "no"));

        assertThat(app.actions()).containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 3));
        assertThat(app.replicas(3).report().reason()).isEqualTo("ClusterRefused");
    }

    @Test
    void anOldCharmWaitsForItsUpgradeOrItsRemoval() {
        app.emptied().at(ApplicationStage.ABSENT).want("\"charmFormat\": 1");
        app.legacy.add(OPERATOR);
        assertThat(app.report().reason()).isEqualTo("CharmFormat");
        assertThat(app.send(removed(3, KEEP)).condition().status()).isEqualTo(Status.REMOVED);
        assertThat(app.want("\"charmFormat\": 2").next())
                .isEqualTo(write(new ApplicationWriteAction.DeleteLegacy(OPERATOR.ref())));
    }

    @Test
    void aLegacyWorkloadIsGoneBeforeItsOperatorGoesAndNeverTakesItsClaimsAlong() {
        app.emptied().foreign(ApplicationFixture.STATEFUL_SET);
        app.legacy.add(WORKLOAD);
        app.legacy.add(OPERATOR);
        assertThat(app.next())
                .isEqualTo(write(new ApplicationWriteAction.DeleteLegacy(ApplicationFixture.STATEFUL_SET)));
        app.legacy.set(0, WORKLOAD.with("now", "metadata", "deletionTimestamp"));
        assertThat(app.report().reason()).isEqualTo("LegacyRemains");
        app.legacy.set(0, WORKLOAD.with("Delete", "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted"));
        assertThat(app.condition().status()).isEqualTo(Status.BLOCKED);
    }

    @Test
    void whatOthersMadeIsNeverWrittenWhateverIsSent() {
        app.live.keySet().retainAll(List.of(ApplicationFixture.STATEFUL_SET));
        app.foreign(ApplicationFixture.STATEFUL_SET)
                .want("\"statusOnly\": true")
                .send(scaled(3, 5));

        assertThat(app.report().scale()).isOne();
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.progress).isEqualTo(ApplicationProgress.NONE);

        app.pods.clear();
        assertThat(app.send(removed(4, DESTROY)).condition().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void statusOnlyRepairsNothingButStillRevokesTrustAndRemovesWhatStewardMade() {
        ApplicationFixture own = new ApplicationFixture(1, "\"trust\": true")
                .deleted(ApplicationFixture.SERVICE)
                .want("\"statusOnly\": true");

        assertThat(own.actions()).containsExactly(new ApplicationWriteAction.Delete(ApplicationFixture.TRUST));
        assertThat(own.deleted(ApplicationFixture.TRUST).condition()).isEqualTo(Condition.ACTIVE);
        assertThat(own.send(removed(4, KEEP)).actions())
                .startsWith(new ApplicationWriteAction.Delete(ApplicationFixture.STATEFUL_SET));
    }

    @Test
    void aDyingModelRunsOnUntilTheUndertakerAccepts() {
        app.model = ALIVE.with(new ModelDying(MODEL, 2, true, null, null, null), true);
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void nothingIsWrittenUnderTheLockOrAfterARelease() {
        DesiredModel locked = ALIVE.with(new ModelMigrationLock(1, MODEL, 5, true, null), true);
        DesiredModel released = ALIVE.with(new ModelReleased(MODEL, 2), true);
        for (ApplicationFixture pending : List.of(
                new ApplicationFixture(1).outdated(ApplicationFixture.SERVICE),
                new ApplicationFixture(1, "\"trust\": true").want("\"trust\": false"),
                new ApplicationFixture(1).send(scaled(2, 0)),
                new ApplicationFixture(1).send(removed(2, DESTROY)))) {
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
            assertThat(new ApplicationFixture(1)
                            .edit(ApplicationFixture.STATEFUL_SET, 0, "status", count)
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
        var large = new ApplicationFixture(
                EventLimits.SCALE,
                storage.stream()
                        .map(name -> "{\"name\": \"" + name + "\", \"size\": \"1Gi\"}")
                        .collect(joining(",", "\"storage\": [", "]")));
        List<String> stems = storage.stream()
                .map(name -> ResourceNames.claimTemplate(SampleApplicationEvents.DB, name) + "-db-")
                .toList();
        for (int ordinal = 0; ordinal < EventLimits.SCALE; ordinal++) {
            large.pod(ordinal, "uid", true, ERROR, letter.repeat(EventLimits.MESSAGE_LENGTH));
            for (String stem : stems) {
                large.claim(stem + ordinal, "1Gi", "1Gi", true, UnaryOperator.identity())
                        .claim(stem + (ordinal + EventLimits.SCALE), "1Gi", "1Gi", true, UnaryOperator.identity());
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
                .hasSize(EventLimits.SCALE)
                .allMatch(unit -> unit.message().startsWith(letter));
        assertThat(report.message()).contains("To fit this report", "db-0");
    }

    @Test
    void theWorkloadsMessageOfAVeryLargeModelFitsIntoARecord() {
        List<DeployedApplication> names = IntStream.range(10_000, 50_000)
                .mapToObj(number -> new DeployedApplication("a".repeat(47) + number, number % 2 == 0))
                .toList();

        assertThat(Json.bytes(NamespaceStatus.PENDING.statement(MODEL, ALIVE, names, List.of())))
                .isLessThan(1_000_000);
    }
}
