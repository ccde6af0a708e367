package dev.steward.client.readmodel;

import static dev.steward.client.SampleReadModelFixture.NOW;
import static dev.steward.client.SampleReadModelFixture.desired;
import static dev.steward.client.SampleReadModelFixture.scaled;
import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.InvalidKafkaRecord;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.SampleReadModelFixture;
import dev.steward.client.request.EventFormatter;
import dev.steward.events.EventLimits;
import dev.steward.events.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventHistoryTest {
    private final SampleReadModelFixture shop = new SampleReadModelFixture().deployed();

    @Test
    void anEventThatWasReportedBeforeTheNextOneIsNotMarked() {
        shop.addEvents(desired(2, 2))
                .addApplicationReport(2, ACTIVE, null)
                .addEvents(desired(3, 3))
                .addApplicationReport(3, ACTIVE, null);

        assertThat(marks(NOW)).isEmpty();
    }

    @Test
    void anEventThatComesAfterAHigherOneIsMarked() {
        shop.addEvents(scaled(10, 5)).addApplicationReport(10, ACTIVE, null).addEvents(scaled(2, 2), desired(3, 3));

        assertThat(marks(NOW))
                .containsExactly(
                        "overtaken: scaled to 2 (version 2); overtaken wholly by: scaled to 5 (version 10)",
                        "overtaken: desired, scale 3, db:3 (version 3); overtaken in part by: scaled to 5 (version 10)");
    }

    @Test
    void anEventThatTheReportsSkipIsMarkedWhileKafkaKeepsEveryReport() {
        shop.addEvents(scaled(2, 2), scaled(3, 3));
        assertThat(marks(NOW)).isEmpty();

        shop.addApplicationReport(3, ACTIVE, null);
        assertThat(marks(NOW))
                .containsExactly("overtaken: scaled to 2 (version 2); overtaken wholly by: scaled to 3 (version 3)");
        assertThat(marks(NOW.plus(Duration.ofDays(8)))).isEmpty();
    }

    @Test
    void anEventThatLosesToALaterOneOfItsVersionIsMarked() {
        shop.addEvents(desired(2, 3), scaled(2, 1)).addApplicationReport(2, ACTIVE, null);

        assertThat(marks(NOW)).singleElement().asString().endsWith("overtaken in part by: scaled to 1 (version 2)");
    }

    @Test
    void aParkedEventIsMarkedAndOvertakesNothing() {
        ReceivedKafkaRecord parked = shop.record(scaled(9, 9));
        shop.readModel.add(parked);
        shop.readModel.add(shop.letter(parked, "It could not be stored"));
        shop.addEvents(scaled(2, 2));

        assertThat(marks(NOW))
                .containsExactly("parked: scaled to 9 (version 9); parked as dead letter 0:5: It could not be stored");
    }

    @Test
    void aRecordThatIsNotValidIsListedUnderItsSubject() {
        ReceivedKafkaRecord record = shop.record(scaled(EventLimits.VERSION, 9));
        shop.readModel.add(shop.letter(record, ""));
        InvalidKafkaRecord invalid = InvalidKafkaRecord.of(record).orElseThrow();

        assertThat(invalid.subject()).isEqualTo(shop.db().key());
        assertThat(marks(NOW, invalid))
                .singleElement()
                .asString()
                .startsWith("parked: steward.application.scaled; parked as dead letter 0:5: data.version: must be");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[1]", "7", "{\"type\":{},\"data\":{\"modelUuid\":[],\"name\":{}}}"})
    void garbageBelongsToNoSubject(String value) {
        assertThat(InvalidKafkaRecord.of(shop.record(Topic.APPLICATIONS, value.getBytes(UTF_8))))
                .map(InvalidKafkaRecord::subject)
                .contains("");
    }

    private List<String> marks(Instant now, InvalidKafkaRecord... invalid) {
        return EventHistory.of(shop.db().timeline(), List.of(invalid), shop.readModel, now).stream()
                .filter(entry -> entry.parked() != null || entry.overtaken() != null)
                .map(entry -> (entry.parked() != null ? "parked: " : "overtaken: ") + EventFormatter.of(entry))
                .toList();
    }
}
