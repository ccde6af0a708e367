package dev.steward.cli.state;

import static dev.steward.cli.Shop.NOW;
import static dev.steward.cli.Shop.desired;
import static dev.steward.cli.Shop.scaled;
import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.Shop;
import dev.steward.cli.kafka.InvalidRecord;
import dev.steward.cli.view.Tables;
import dev.steward.client.ReceivedRecord;
import dev.steward.events.Limits;
import dev.steward.events.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
    private final Shop shop = new Shop().deployed();

    @Test
    void anEventThatWasReportedBeforeTheNextOneIsNotMarked() {
        shop.sees(desired(2, 2)).reports(2, ACTIVE, null).sees(desired(3, 3)).reports(3, ACTIVE, null);

        assertThat(marks(NOW)).isEmpty();
    }

    @Test
    void anEventThatComesAfterAHigherOneIsMarked() {
        shop.sees(scaled(10, 5)).reports(10, ACTIVE, null).sees(scaled(2, 2), desired(3, 3));

        assertThat(marks(NOW))
                .containsExactly(
                        "overtaken: scaled to 2 (version 2); overtaken wholly by: scaled to 5 (version 10)",
                        "overtaken: desired, scale 3, db:3 (version 3); overtaken in part by: scaled to 5 (version 10)");
    }

    @Test
    void anEventThatTheReportsSkipIsMarkedWhileKafkaKeepsEveryReport() {
        shop.sees(scaled(2, 2), scaled(3, 3));
        assertThat(marks(NOW)).isEmpty();

        shop.reports(3, ACTIVE, null);
        assertThat(marks(NOW))
                .containsExactly("overtaken: scaled to 2 (version 2); overtaken wholly by: scaled to 3 (version 3)");
        assertThat(marks(NOW.plus(Duration.ofDays(8)))).isEmpty();
    }

    @Test
    void anEventThatLosesToALaterOneOfItsVersionIsMarked() {
        shop.sees(desired(2, 3), scaled(2, 1)).reports(2, ACTIVE, null);

        assertThat(marks(NOW)).singleElement().asString().endsWith("overtaken in part by: scaled to 1 (version 2)");
    }

    @Test
    void aParkedEventIsMarkedAndOvertakesNothing() {
        ReceivedRecord parked = shop.record(scaled(9, 9));
        shop.world.note(parked);
        shop.world.note(shop.letter(parked, "It could not be stored"));
        shop.sees(scaled(2, 2));

        assertThat(marks(NOW))
                .containsExactly("parked: scaled to 9 (version 9); parked as dead letter 0:5: It could not be stored");
    }

    @Test
    void aRecordThatIsNotValidIsListedUnderItsSubject() {
        ReceivedRecord record = shop.record(scaled(Limits.VERSION, 9));
        shop.world.note(shop.letter(record, ""));
        InvalidRecord invalid = InvalidRecord.of(record).orElseThrow();

        assertThat(invalid.subject()).isEqualTo(shop.db().key());
        assertThat(marks(NOW, invalid))
                .singleElement()
                .asString()
                .startsWith("parked: steward.application.scaled; parked as dead letter 0:5: data.version: must be");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[1]", "7", "{\"type\":{},\"data\":{\"modelUuid\":[],\"name\":{}}}"})
    void garbageBelongsToNoSubject(String value) {
        assertThat(InvalidRecord.of(shop.record(Topic.APPLICATIONS, value.getBytes(UTF_8))))
                .map(InvalidRecord::subject)
                .contains("");
    }

    private List<String> marks(Instant now, InvalidRecord... invalid) {
        return Tables.timeline(History.of(shop.db().timeline(), List.of(invalid), shop.world, now), shop.world)
                .rows()
                .stream()
                .map(row -> row.get(1).text() + ": " + row.get(2).text().replace("application shop/db: ", ""))
                .filter(line -> !line.startsWith("event") && !line.startsWith("report"))
                .toList();
    }
}
