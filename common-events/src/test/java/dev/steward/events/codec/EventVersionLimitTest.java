package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EventVersionLimitTest {
    private static final Instant SENT = Instant.parse("2025-01-01T00:00:00Z");

    static Stream<MessageType> inputs() {
        return Stream.of(MessageType.values()).filter(type -> type.topic().kind() == Topic.Kind.INPUT);
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void anEventThatLeavesNoRoomAboveItIsRefused(MessageType type) {
        for (long version : new long[] {EventLimits.VERSION, EventLimits.VERSION - 1, Versions.highestAt(SENT) + 1}) {
            assertThatThrownBy(() -> decode(type, version, SENT))
                    .isInstanceOf(InvalidEventException.class)
                    .hasMessageStartingWith("data.version: must be from 1 to 4503599627370496, not " + version);
        }
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void theHighestVersionThatIsAcceptedCanBeSupersededAMillisecondLater(MessageType type) throws IOException {
        long highest = decode(type, Versions.highestAt(SENT), SENT).version();

        assertThat(decode(type, highest + 1, SENT.plusMillis(1)).version()).isEqualTo(highest + 1);
    }

    @Test
    void epochMicrosecondsAreAcceptedWhateverTheRecordsTime() throws IOException {
        long microseconds = Instant.parse("2110-01-01T00:00:00Z").toEpochMilli() * 1000;

        assertThat(decode(MessageType.MODEL_DYING, microseconds, Instant.ofEpochMilli(-1))
                        .version())
                .isEqualTo(microseconds);
    }

    @Test
    void aTimestampFarInTheFutureDoesNotRaiseTheLimit() {
        Instant nextWeek = Instant.now().plus(Duration.ofDays(7));

        assertThatThrownBy(() -> decode(MessageType.MODEL_DYING, Versions.highestAt(nextWeek), nextWeek))
                .hasMessageContaining("room");
        assertThatThrownBy(() ->
                        decode(MessageType.MODEL_DYING, EventLimits.VERSION, Instant.ofEpochMilli(Long.MAX_VALUE)))
                .hasMessageContaining("room");
    }

    @Test
    void aDestroyCannotWaitForAVersionThatWouldBeRefused() {
        assertThatThrownBy(() -> JsonEventFixtures.decodeForModel(
                        MessageType.MODEL_DYING, "\"version\":1,\"resourcesVersion\":" + (EventLimits.VERSION - 1)))
                .hasMessageStartingWith("data.resourcesVersion: must be from 1 to");
    }

    @Test
    void aStoredEventOfTheHighestVersionCanStillBeRead() {
        String stored = "{\"modelUuid\":\"%s\",\"version\":%d,\"resourcesVersion\":%2$d}"
                .formatted(SampleEventPayloads.MODEL, EventLimits.VERSION);

        assertThat(Json.read(stored, ModelDying.class))
                .returns(EventLimits.VERSION, ModelDying::version)
                .returns(EventLimits.VERSION, ModelDying::resourcesVersion);
    }

    private static Event decode(MessageType type, long version, Instant sent) throws IOException {
        String example = Files.readString(Path.of("examples", type.type() + ".json"))
                .replaceFirst("\"version\":[0-9]+", "\"version\":" + version);
        return (Event) Codec.decode(type.topic(), Map.of(), example.getBytes(UTF_8), sent)
                .data();
    }
}
