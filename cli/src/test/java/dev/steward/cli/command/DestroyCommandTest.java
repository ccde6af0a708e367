package dev.steward.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.SampleStatusReports;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.Specification;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DestroyCommandTest {
    @Test
    void thePromptNamesTheVolumesOfASuspendedApplicationAlthoughItReportsNoUnits() {
        var readModel = new ReadModel(0);
        ApplicationProjection db = SampleStatusReports.activeWithWarning(readModel, "Repaired");
        Specification specification = Json.read("""
                {"containers": [{"name": "db", "image": "i"}], "storage": [{"name": "data", "size": "1Gi"}]}
                """, Specification.class);
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ApplicationDesired(db.model().uuid(), db.name(), 1, 1, specification)));
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH,
                SampleStatusReports.withoutObjects(db, ApplicationStatus.Status.SUSPENDED, null, List.of())));

        assertThat(DestroyCommand.volumes(db)).containsExactly("data-*-db-*");
    }
}
