package dev.steward.cli.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.ObjectReports;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.World;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ObjectStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoalTest {
    @ParameterizedTest
    @CsvSource({
        "ERROR, JobFailed, FAILED",
        "BLOCKED, FieldImmutable, FAILED",
        "ERROR, UnitFailing, PENDING",
        "WAITING, ObjectsNotReady, PENDING"
    })
    void aWaitEndsAtOnceOnlyForWhatCannotHeal(ApplicationStatus.Status status, String reason, Goal.State expected) {
        KnownApplication application =
                ObjectReports.report(new World(0), reason, new ObjectStatus("Job", "a", status, ""));

        assertThat(Goal.active(
                                application,
                                new ApplicationScaled(application.model().uuid(), application.name(), 1, 2))
                        .state())
                .isEqualTo(expected);
    }
}
