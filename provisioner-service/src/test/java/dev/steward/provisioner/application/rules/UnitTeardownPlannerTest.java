package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.ApplicationFixture.write;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.dead;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.desired;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.scaled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnitTeardownPlannerTest {
    private final ApplicationFixture app = new ApplicationFixture(12)
            .want("\"unitTeardown\": {\"timeout\": \"1m\"}")
            .send(scaled(3, 9));

    @Test
    void theHighestUnitsDieAndTheReplicasFallOnlyWhenAllOfThemAreDead() {
        assertThat(app.report().units())
                .filteredOn(unit -> unit.life() == Unit.Life.DYING)
                .map(unit -> unit.name() + "@" + unit.dyingVersion())
                .containsExactly("db/9@3", "db/10@3", "db/11@3");

        app.send(dead(2, 3, null), dead(9, 3, null), dead(11, 3, "uid-11"));
        assertThat(app.condition().message()).endsWith("unit 10");
        assertThat(app.report().units().get(9).life()).isEqualTo(Unit.Life.DEAD);
        assertThat(app.report().units().get(2).life()).isEqualTo(Unit.Life.ALIVE);

        assertThat(app.send(dead(10, 3, null)).next())
                .isEqualTo(write(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 9)));
        app.replicas(9);
        app.pods.keySet().removeIf(ordinal -> ordinal >= 9);
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.progress.departures()).isEmpty();
    }

    @Test
    void theTimeoutCountsFromWhenEachUnitWasMarked() {
        app.next();
        app.now = app.now.plusSeconds(40);
        assertThat(app.send(scaled(4, 8)).condition().recheck()).isEqualTo(Duration.ofSeconds(20));
        app.now = app.now.plusSeconds(20);
        assertThat(app.condition().message()).endsWith("unit 8");
        app.now = app.now.plusSeconds(40);
        assertThat(app.next()).isEqualTo(write(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 8)));
    }

    @Test
    void unitsThatAreWantedAgainLiveOnAndADeadOneStartsAfresh() {
        app.next();
        assertThat(app.send(dead(11, 3, null), scaled(4, 12)).next())
                .isEqualTo(write(new ApplicationWriteAction.DeletePod(ApplicationFixture.podRef(11))));
        app.pod(11, "new", true, Unit.Status.RUNNING, "");
        assertThat(app.report().units()).hasSize(12).allMatch(unit -> unit.life() == Unit.Life.ALIVE);
        assertThat(app.condition().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void anAnswerToAnEarlierRequestOrFromAnotherPodDoesNotCount() {
        app.send(dead(9, 70, null)).next();
        app.send(dead(10, 2, null), dead(11, 3, "another"));
        assertThat(app.condition().message()).endsWith("unit 9, 10, 11");
        assertThat(app.report().units().get(9).dyingVersion()).isEqualTo(71);
    }

    @Test
    void aPodThatReplacesADyingOneIsAskedAnewUnderTheSameDeadline() {
        app.next();
        app.now = app.now.plusSeconds(30);
        app.pod(11, "new", true, Unit.Status.RUNNING, "").next();
        assertThat(app.progress.departureOf(11)).contains(new DepartingUnit(11, 4, "new", Instant.EPOCH));
    }

    @Test
    void aRolloutWaitsForTheTeardown() {
        assertThat(app.outdated(ApplicationFixture.STATEFUL_SET).report().reason())
                .isEqualTo("UnitsDying");
    }

    @Test
    void withoutUnitTeardownTheUnitsGoAtOnce() {
        app.next();
        assertThat(app.send(desired(4, null, "\"trust\": false")).next())
                .isEqualTo(write(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 9)));
    }

    @Test
    void aRemovalTearsEveryUnitDownFirst() {
        app.send(removed(4, ApplicationStorage.KEEP));
        assertThat(app.report().status()).isEqualTo(Status.TERMINATING);
        assertThat(app.report().units()).allMatch(unit -> unit.dyingVersion() == 4);
        IntStream.range(0, 12).forEach(ordinal -> app.send(dead(ordinal, 4, null)));
        assertThat(app.actions()).startsWith(new ApplicationWriteAction.Delete(ApplicationFixture.STATEFUL_SET));
    }
}
