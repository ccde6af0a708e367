package dev.steward.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.SampleStatusReports;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventHistory;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.SupersedingEvent;
import dev.steward.events.input.ApplicationScaled;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusTableBuilderTest {
    private final ReadModel readModel = new ReadModel(0);
    private final ApplicationProjection db = SampleStatusReports.activeWithWarning(readModel, "Repaired");

    @Test
    void theTimelineMarksParkedAndOvertakenEvents() {
        var parked = new EventHistory.Parking("0:5", "It could not be stored");
        List<EventHistory.Entry> entries = List.of(
                new EventHistory.Entry(Instant.EPOCH, "", scaled(3), null, null),
                new EventHistory.Entry(Instant.EPOCH, "", scaled(2), new SupersedingEvent(scaled(3), true), null),
                new EventHistory.Entry(Instant.EPOCH, "", null, null, parked));

        assertThat(StatusTableBuilder.timeline(entries, readModel).rows())
                .map(row -> row.get(1).text() + ": " + row.get(2).text())
                .containsExactly(
                        "event: application shop/db: scaled to 3 (version 3)",
                        "overtaken: application shop/db: scaled to 2 (version 2); overtaken wholly by: scaled to 3 (version 3)",
                        "parked: a record; parked as dead letter 0:5: It could not be stored");
    }

    private ApplicationScaled scaled(int scale) {
        return new ApplicationScaled(db.model().uuid(), db.name(), scale, scale);
    }
}
