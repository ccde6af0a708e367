package dev.steward.client.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.SampleReadModelFixture;
import dev.steward.events.report.ApplicationStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitConditionTest {
    @ParameterizedTest
    @CsvSource({
        "ERROR, JobFailed, FAILED",
        "BLOCKED, FieldImmutable, FAILED",
        "ERROR, UnitFailing, PENDING",
        "WAITING, ObjectsNotReady, PENDING"
    })
    void aWaitFailsOnlyForAReasonThatNeedsTheUser(
            ApplicationStatus.Status status, String reason, WaitCondition.State expected) {
        SampleReadModelFixture shop = new SampleReadModelFixture().deployed().addApplicationReport(1, status, reason);

        assertThat(WaitCondition.applicationActive(shop.db(), SampleReadModelFixture.scaled(1, 2))
                        .state())
                .isEqualTo(expected);
    }
}
