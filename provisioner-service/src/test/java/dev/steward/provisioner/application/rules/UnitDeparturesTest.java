package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.Given.dead;
import static dev.steward.provisioner.application.rules.Given.desired;
import static dev.steward.provisioner.application.rules.Given.removed;
import static dev.steward.provisioner.application.rules.Given.scaled;
import static dev.steward.provisioner.application.rules.Scene.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnitDeparturesTest {
    private final Scene scene =
            new Scene(12).want("\"unitTeardown\": {\"timeout\": \"1m\"}").send(scaled(3, 9));

    @Test
    void theHighestUnitsDieAndTheReplicasFallOnlyWhenAllOfThemAreDead() {
        assertThat(scene.report().units())
                .filteredOn(unit -> unit.life() == Unit.Life.DYING)
                .map(unit -> unit.name() + "@" + unit.dyingVersion())
                .containsExactly("db/9@3", "db/10@3", "db/11@3");

        scene.send(dead(2, 3, null), dead(9, 3, null), dead(11, 3, "uid-11"));
        assertThat(scene.condition().message()).endsWith("unit 10");
        assertThat(scene.report().units().get(9).life()).isEqualTo(Unit.Life.DEAD);
        assertThat(scene.report().units().get(2).life()).isEqualTo(Unit.Life.ALIVE);

        assertThat(scene.send(dead(10, 3, null)).next()).isEqualTo(write(new Action.Scale(Scene.STATEFUL_SET, 9)));
        scene.replicas(9);
        scene.pods.keySet().removeIf(ordinal -> ordinal >= 9);
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.progress.departures()).isEmpty();
    }

    @Test
    void theTimeoutCountsFromWhenEachUnitWasMarked() {
        scene.next();
        scene.now = scene.now.plusSeconds(40);
        assertThat(scene.send(scaled(4, 8)).condition().recheck()).isEqualTo(Duration.ofSeconds(20));
        scene.now = scene.now.plusSeconds(20);
        assertThat(scene.condition().message()).endsWith("unit 8");
        scene.now = scene.now.plusSeconds(40);
        assertThat(scene.next()).isEqualTo(write(new Action.Scale(Scene.STATEFUL_SET, 8)));
    }

    @Test
    void unitsThatAreWantedAgainLiveOnAndADeadOneStartsAfresh() {
        scene.next();
        assertThat(scene.send(dead(11, 3, null), scaled(4, 12)).next())
                .isEqualTo(write(new Action.DeletePod(Scene.podRef(11))));
        scene.pod(11, "new", true, Unit.Status.RUNNING, "");
        assertThat(scene.report().units()).hasSize(12).allMatch(unit -> unit.life() == Unit.Life.ALIVE);
        assertThat(scene.condition().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void anAnswerToAnEarlierRequestOrFromAnotherPodDoesNotCount() {
        scene.send(dead(9, 70, null)).next();
        scene.send(dead(10, 2, null), dead(11, 3, "another"));
        assertThat(scene.condition().message()).endsWith("unit 9, 10, 11");
        assertThat(scene.report().units().get(9).dyingVersion()).isEqualTo(71);
    }

    @Test
    void aPodThatReplacesADyingOneIsAskedAnewUnderTheSameDeadline() {
        scene.next();
        scene.now = scene.now.plusSeconds(30);
        scene.pod(11, "new", true, Unit.Status.RUNNING, "").next();
        assertThat(scene.progress.departureOf(11)).contains(new Departure(11, 4, "new", Instant.EPOCH));
    }

    @Test
    void aRolloutWaitsForTheTeardown() {
        assertThat(scene.outdated(Scene.STATEFUL_SET).report().reason()).isEqualTo("UnitsDying");
    }

    @Test
    void withoutUnitTeardownTheUnitsGoAtOnce() {
        scene.next();
        assertThat(scene.send(desired(4, null, "\"trust\": false")).next())
                .isEqualTo(write(new Action.Scale(Scene.STATEFUL_SET, 9)));
    }

    @Test
    void aRemovalTearsEveryUnitDownFirst() {
        scene.send(removed(4, ApplicationStorage.KEEP));
        assertThat(scene.report().status()).isEqualTo(Status.TERMINATING);
        assertThat(scene.report().units()).allMatch(unit -> unit.dyingVersion() == 4);
        IntStream.range(0, 12).forEach(ordinal -> scene.send(dead(ordinal, 4, null)));
        assertThat(scene.actions()).startsWith(new Action.Delete(Scene.STATEFUL_SET));
    }
}
