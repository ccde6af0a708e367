package dev.steward.provisioner.model;

import static dev.steward.events.report.Unit.Status.ALLOCATING;
import static dev.steward.events.report.Unit.Status.ERROR;
import static dev.steward.events.report.Unit.Status.MAINTENANCE;
import static dev.steward.events.report.Unit.Status.RUNNING;
import static dev.steward.events.report.Unit.Status.TERMINATED;
import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.model.Given.ALIVE;
import static dev.steward.provisioner.model.Given.MODEL;
import static dev.steward.provisioner.model.Given.removed;
import static dev.steward.provisioner.model.Given.scaled;
import static dev.steward.provisioner.model.Presence.CURRENT;
import static dev.steward.provisioner.model.Presence.FOREIGN;
import static dev.steward.provisioner.model.Presence.MISSING;
import static dev.steward.provisioner.model.Presence.OUTDATED;
import static dev.steward.provisioner.model.Scene.act;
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
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationName;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProvisioningTest {
    private final Scene scene = new Scene(1);

    @Test
    void aDeploymentIsStoredBeforeAnythingIsMade() {
        scene.emptied().at(Stage.ABSENT);
        assertThat(scene.decide())
                .isEqualTo(new Decision.Advance(new ApplicationProgress(Stage.DEPLOYED, 1, List.of(), null)));
        assertThat(((Decision.Act) scene.next()).actions())
                .contains(new Action.Put(Part.SECRET), new Action.Put(Part.ROLE_BINDING))
                .doesNotContain(new Action.Put(Part.CLUSTER_ROLE_BINDING));
    }

    @Test
    void activeMeansExactlyTheWantedPodsReadyAndUpToDate() {
        assertThat(scene.told().status()).isEqualTo(Status.ACTIVE);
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
                .allMatch(one -> one.told().status() == Status.WAITING);
    }

    @Test
    void anUnreadyPodOfAnOldRevisionIsReplacedUnlessItWouldComeBackTheSame() {
        assertThat(scene.pod(0, false, ERROR).next()).isEqualTo(act(new Action.DeletePod("db-0")));
        scene.rollsAll = false;
        assertThat(scene.told().reason()).isEqualTo("UnitFailing");
    }

    @Test
    void aRefusalCountsOnlyWhileAPodIsMissing() {
        scene.refusal = "exceeded quota";
        assertThat(scene.told().status()).isEqualTo(Status.ACTIVE);
        scene.pods.clear();
        assertThat(scene.told()).isEqualTo(Decision.Tell.error("PodsRefused", "exceeded quota"));
    }

    @Test
    void aMissingSecretHoldsTheRolloutAndAMissingPullSecretExplainsAFailure() {
        scene.secrets.add(new Sighting.SecretFault(new SecretUse("registry", null, SecretUse.Need.FOR_PULLING), false));
        assertThat(scene.told().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.pod(0, true, ERROR).told().message()).contains("Secret registry is missing");

        scene.secrets.add(new Sighting.SecretFault(new SecretUse("mine", "key", SecretUse.Need.REQUIRED), false));
        Decision.Tell verdict = scene.part(Part.STATEFUL_SET, OUTDATED).told();
        assertThat(verdict.message()).isEqualTo("Waiting for the Secret mine with the key key");
        assertThat(verdict.recheck()).isPositive();
    }

    @Test
    void waitingForPodsNeedsNoTimer() {
        assertThat(scene.pod(0, true, MAINTENANCE).told().recheck()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "kubernetes"})
    void aNameThatWouldAffectOtherPodsIsRefused(String name) {
        var request = new Request(MODEL, new ApplicationName(name), ALIVE, scene.application, scene.policy);
        var verdict = (Decision.Tell) Provisioning.decide(
                request, ApplicationProgress.NONE, scene.emptied().seen(), scene.now);
        assertThat(verdict.reason()).isEqualTo("NameReserved");
    }

    @Test
    void anOldCharmWaitsForItsUpgradeOrItsRemoval() {
        scene.emptied().at(Stage.ABSENT).want("\"charmFormat\": 1");
        scene.legacy.add(new Sighting.Legacy("StatefulSet db-operator", 2, false, true));
        assertThat(scene.told().reason()).isEqualTo("CharmFormat");
        assertThat(scene.send(removed(3, KEEP)).told().status()).isEqualTo(Status.REMOVED);
        assertThat(scene.want("\"charmFormat\": 2").next())
                .isEqualTo(act(new Action.DeleteLegacy("StatefulSet db-operator")));
    }

    @Test
    void aLegacyWorkloadIsGoneBeforeItsOperatorGoesAndNeverTakesItsClaimsAlong() {
        scene.emptied().part(Part.STATEFUL_SET, FOREIGN);
        scene.legacy.add(new Sighting.Legacy("STATEFUL_SET", 0, false, true));
        scene.legacy.add(new Sighting.Legacy("operator", 2, false, true));
        assertThat(scene.next()).isEqualTo(act(new Action.DeleteLegacy("STATEFUL_SET")));
        scene.legacy.set(0, new Sighting.Legacy("STATEFUL_SET", 0, true, true));
        assertThat(scene.told().reason()).isEqualTo("LegacyRemains");
        scene.legacy.set(0, new Sighting.Legacy("STATEFUL_SET", 0, false, false));
        assertThat(scene.told().status()).isEqualTo(Status.BLOCKED);
    }

    @Test
    void whatIsOnlyObservedIsNeverWrittenWhateverIsSent() {
        scene.part(Part.SERVICE, MISSING)
                .claim(0, true)
                .want("\"statusOnly\": true")
                .send(scaled(3, 5));
        assertThat(scene.report().scale()).isOne();
        assertThat(scene.told().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.progress).isEqualTo(ApplicationProgress.NONE);
        assertThat(scene.send(removed(4, DESTROY)).told().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void aDyingModelRunsOnUntilTheUndertakerAccepts() {
        scene.model = ALIVE.with(new ModelDying(MODEL, 2, true, null, null, null), true);
        assertThat(scene.told().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void nothingIsWrittenUnderTheLockOrAfterARelease() {
        Model locked = ALIVE.with(new ModelLock(1, MODEL, 5, true, null), true);
        Model released = ALIVE.with(new ModelReleased(MODEL, 2), true);
        for (Scene pending : List.of(
                new Scene(1).part(Part.SERVICE, OUTDATED),
                new Scene(1).part(Part.CLUSTER_ROLE_BINDING, CURRENT),
                new Scene(1).send(scaled(2, 0)),
                new Scene(1).send(removed(2, DESTROY)))) {
            pending.model = locked;
            assertThat(pending.report().reason()).isEqualTo("MigrationLock");
            assertThat(pending.report().units()).allMatch(unit -> unit.life() == Unit.Life.ALIVE);
            assertThat(pending.request().allowsNotes()).isFalse();
            pending.model = released;
            assertThat(pending.told().reason()).isEqualTo("ModelReleased");
            assertThat(pending.request().allowsNotes()).isFalse();
        }
        assertThat(Hosting.wantedBy(locked)).isEmpty();
        assertThat(Hosting.wantedBy(released)).isEmpty();
    }

    @Test
    void aCacheNeitherSettlesNorUnsettlesAnApplication() {
        ApplicationStatus active = scene.report();
        ApplicationStatus starting = new Scene(1).pod(0, true, MAINTENANCE).report();
        ApplicationStatus failing = new Scene(1).pod(0, true, ERROR).report();
        ApplicationStatus gone = new Scene(1).emptied().send(removed(2, KEEP)).report();

        assertThat(Evidence.isHarmless(active, active)).isTrue();
        assertThat(Evidence.isHarmless(starting, failing)).isTrue();
        assertThat(Evidence.isHarmless(starting, active)).isFalse();
        assertThat(Evidence.isHarmless(starting, gone)).isFalse();
        assertThat(Evidence.isHarmless(active, starting)).isFalse();
        assertThat(Evidence.isHarmless(active, scene.send(scaled(2, 1)).report()))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"x, 0", "é, 1", "€, 64", "😀, 64", "\", 8"})
    void aReportOnAThousandTalkativeUnitsFitsIntoARecord(String letter, int volumes) {
        var large = new Scene(Limits.SCALE);
        for (int ordinal = 0; ordinal < Limits.SCALE; ordinal++) {
            large.pod(ordinal, "uid", true, ERROR, letter.repeat(Limits.MESSAGE_LENGTH));
            for (int volume = 0; volume < volumes; volume++) {
                large.claim(ordinal, false).claim(ordinal + Limits.SCALE, false);
            }
        }

        ApplicationStatus report = large.report();

        assertThat(Codec.encode(new Envelope("id", "/steward/provisioner", Instant.EPOCH, report)))
                .hasSizeLessThan(1_000_000);
        assertThat(report.units())
                .hasSize(Limits.SCALE)
                .allMatch(unit -> unit.message().startsWith(letter));
        assertThat(report.message()).contains("To fit this report", "db-0");
    }

    @Test
    void theWordOnAModelOfVeryManyApplicationsFitsIntoARecord() {
        List<ApplicationName> names = IntStream.range(10_000, 50_000)
                .mapToObj(number -> new ApplicationName("a".repeat(47) + number))
                .toList();

        assertThat(Json.bytes(Hosting.PENDING.statement(MODEL, ALIVE, names))).isLessThan(1_000_000);
    }
}
