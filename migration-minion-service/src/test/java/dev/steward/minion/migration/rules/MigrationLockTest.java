package dev.steward.minion.migration.rules;

import static dev.steward.minion.migration.rules.MigrationFixture.MODEL;
import static dev.steward.minion.migration.rules.MigrationFixture.phase;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Message;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Phase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MigrationLockTest {
    private final MigrationFixture given = new MigrationFixture();

    @ParameterizedTest
    @EnumSource(Phase.class)
    void theLockHoldsFromQuiesceToSuccessAndInNoOtherPhase(Phase phase) {
        given.enter("a", 4, Phase.QUIESCE);

        assertThat(given.enter("a", 5, phase).locked())
                .isEqualTo(given.lock().locked())
                .isEqualTo(Set.of("QUIESCE", "IMPORT", "PROCESSRELATIONS", "VALIDATION", "SUCCESS")
                        .contains(phase.name()));
    }

    @Test
    void nothingIsAnsweredUntilBothServicesObeyTheCurrentEpoch() {
        given.obey(4);
        MigrationStatus status = given.receive(phase("a", 5, Phase.QUIESCE));
        assertThat(status.waitingFor()).containsExactly("provisioner", "undertaker");
        assertThat(status.locked()).isFalse();
        assertThat(given.answers).isEmpty();

        given.obey(5);

        assertThat(given.run().outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(given.answers).singleElement().matches(MigrationReported::success);
    }

    @Test
    void aServiceThatIsNotDeployedIsNotAwaited() {
        given.deployed = new DeployedPeerServices(true, false);

        assertThat(given.receive(phase("a", 5, Phase.QUIESCE)).waitingFor()).containsExactly("provisioner");
    }

    @Test
    void theLockKeepsItsEpochThroughThePhasesAndASecondLockGetsANewOne() {
        given.enter("a", 5, Phase.QUIESCE);
        assertThat(given.receive(phase("a", 6, Phase.IMPORT)).locked()).isTrue();
        given.receive(phase("a", 7, Phase.ABORT));

        assertThat(given.receive(phase("b", 8, Phase.QUIESCE)).locked()).isFalse();
        assertThat(given.lock().epoch()).isEqualTo(8);
    }

    @Test
    void thePhaseNoneLiftsTheLockEvenAfterSuccess() {
        given.enter("a", 5, Phase.SUCCESS);

        assertThat(given.enter("a", 6, Phase.NONE).locked()).isFalse();
    }

    @Test
    void anEarlierAttemptsLateCleanUpLeavesTheRunningOneLocked() {
        given.enter("a", 5, Phase.ABORT);
        given.enter("b", 6, Phase.QUIESCE);

        MigrationStatus status = given.receive(phase("a", 7, Phase.ABORTDONE));

        assertThat(status.locked()).isTrue();
        assertThat(status.migrationId().value()).isEqualTo("b");
        assertThat(status.observed()).containsEntry("migration", 7L);
    }

    @Test
    void theEndOfALaterAttemptLiftsTheLockOfOneThatWasAbandoned() {
        given.enter("a", 5, Phase.QUIESCE);

        assertThat(given.enter("b", 6, Phase.ABORT).locked()).isFalse();
    }

    @Test
    void aMigrationThatDirectlyFollowsAnotherNeedsNewAcknowledgementsOfTheLock() {
        given.enter("a", 5, Phase.SUCCESS);

        assertThat(given.receive(phase("b", 7, Phase.QUIESCE)).locked()).isFalse();
        assertThat(given.lock().epoch()).isGreaterThan(given.lock().move().version());
    }

    @Test
    void releasingTheModelLiftsTheLock() {
        given.login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.BUSY, Reason.CONTROLLER_BUSY, "");
        given.enter("a", 5, Phase.VALIDATION);

        assertThat(given.receive(new ModelReleased(MODEL, 1)).reason()).isEqualTo("ModelReleased");
        assertThat(given.lock().locked()).isFalse();
    }

    @Property(seed = "1", tries = 100)
    void theOrderOfPhaseChangesDoesNotMatter(@ForAll long seed) {
        var random = new Random(seed);
        List<Phase> phases = List.of(Phase.values());
        var events = new ArrayList<Message>();
        for (int version = 1; version <= 6; version++) {
            events.add(phase(random.nextBoolean() ? "a" : "b", version, phases.get(random.nextInt(phases.size()))));
        }
        DesiredMigration inOrder = events.stream().reduce(given.desired, DesiredMigration::with, (_, last) -> last);
        Collections.shuffle(events, random);

        assertThat(events.stream().reduce(given.desired, DesiredMigration::with, (_, last) -> last))
                .isEqualTo(inOrder);
    }
}
