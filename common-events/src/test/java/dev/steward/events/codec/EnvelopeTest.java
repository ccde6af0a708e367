package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import dev.steward.events.input.ModelReleased;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopeTest {
    private static final String DATA = "{\"modelUuid\":\"" + SampleEventPayloads.MODEL + "\",\"version\":1}";
    private static final String EVENT = JsonEventFixtures.structured(MessageType.MODEL_RELEASED, DATA);
    private static final Envelope EXPECTED =
            new Envelope("7", "/test", null, new ModelReleased(SampleEventPayloads.MODEL, 1));

    @Test
    void binaryModeIgnoresJavaTypeHeadersAndHeadersWithoutValue() {
        Map<String, byte[]> headers = binaryHeaders();
        headers.putAll(JsonEventFixtures.headers("__TypeId__", "java.lang.ProcessBuilder", "ce_traceparent", "00"));
        headers.put("content-type", null);

        assertThat(Codec.decode(Topic.MODELS, headers, DATA.getBytes(UTF_8))).isEqualTo(EXPECTED);
    }

    @Test
    void aStructuredContentTypeWinsOverAttributeHeaders() {
        Map<String, byte[]> headers = JsonEventFixtures.headers("Content-Type", Codec.CONTENT_TYPE, "ce_type", "other");

        assertThat(Codec.decode(Topic.MODELS, headers, EVENT.getBytes(UTF_8))).isEqualTo(EXPECTED);
    }

    @Test
    void aMissingHeaderIsNamed() {
        Map<String, byte[]> headers = binaryHeaders();
        headers.remove("ce_type");

        assertThatThrownBy(() -> Codec.decode(Topic.MODELS, headers, DATA.getBytes(UTF_8)))
                .hasMessage("ce_type: is missing");
    }

    @Test
    void aNulInAHeaderIsRefused() {
        Map<String, byte[]> headers = binaryHeaders();
        headers.put("ce_id", new byte[] {'a', 0});

        assertThatThrownBy(() -> Codec.decode(Topic.MODELS, headers, DATA.getBytes(UTF_8)))
                .hasMessageStartingWith("ce_id: holds a NUL");
    }

    @Test
    void variationsThatEditorsAndLibrariesProduceAreAccepted() {
        String base64 = Base64.getEncoder().encodeToString(DATA.getBytes(UTF_8));

        assertThat(List.of(
                        Character.toString(0xFEFF) + EVENT,
                        EVENT.replace(",", ",\r\n\t") + "\r\n",
                        EVENT.replace("\"1.0\"", "1.0").replace("\"7\"", "7"),
                        EVENT.replace("\"id\"", "\"tenant\":\"a\",\"time\":null,\"id\""),
                        EVENT.replace("\"data\":" + DATA, "\"data_base64\":\"" + base64 + "\"")))
                .allSatisfy(text -> assertThat(decode(text)).isEqualTo(EXPECTED));
    }

    @Test
    void theTimeMayHaveAnyOffset() {
        assertThat(decode(EVENT.replace("\"id\"", "\"time\":\"2027-01-04T10:00:00+01:00\",\"id\""))
                        .time())
                .isEqualTo("2027-01-04T09:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "1.0" | "0.3" | specversion: "0.3" is not one of 1.0
            "id":"7", | '' | id: is missing
            "/test" | "" | source: is empty
            released | Released | type: "steward.model.Released" is not a known type; the input types are steward.model.created,
            model.released | application.scaled | type: steward.application.scaled belongs on the topic <prefix>.applications, not <prefix>.models
            "data" | "payload" | data: is missing
            "id" | "time":"yesterday","id" | time: "yesterday" is not a time with its zone
            "id" | "type":"a","id" | type: is given twice
            }} | }}{} | more follows the first JSON value
            }} | }} x | not valid JSON at line 1, column
            }} | } | the JSON is cut short
            }} | , | the JSON is cut short
            """)
    void aBrokenEnvelopeIsRefusedWithItsCause(String clean, String broken, String message) {
        assertRefused(EVENT.replace(clean, broken).getBytes(UTF_8), message);
    }

    @Test
    void aValueThatIsNotACloudEventIsRefusedWithItsCause() {
        assertRefused(null, "the record has no value");
        assertRefused(new byte[0], "the record's value is empty");
        assertRefused("{".getBytes(UTF_8), "the JSON is cut short; a tool that sends each line as a record");
        assertRefused("[]".getBytes(UTF_8), "the event must be one JSON object");
        assertRefused(DATA.getBytes(UTF_8), "specversion: is missing; send a CloudEvent");
        assertRefused(EVENT.getBytes(UTF_16), "the event is not UTF-8 text");
    }

    @ParameterizedTest
    @ValueSource(strings = {"// note", "{\"a\":NaN}", "{\"a\":+1}", "{\"a\":[1}"})
    void aSyntaxErrorDoesNotSpeakOfTheParsersSettings(String text) {
        assertThatThrownBy(() -> decode(text))
                .hasMessageStartingWith("not valid JSON at line 1")
                .hasMessageNotContaining("Feature");
    }

    @Test
    void inputIsReadUpToTheSizeLimitAndNoFurther() {
        String largest = EVENT + " ".repeat(EventLimits.EVENT_BYTES - EVENT.length());

        assertThat(decode(largest)).isEqualTo(EXPECTED);
        assertRefused((largest + " ").getBytes(UTF_8), "the event has 524289 bytes; the limit is 524288");
        assertThatThrownBy(() -> Codec.decode((largest + " ").getBytes(UTF_8)))
                .hasMessageContaining("the limit is 524288");
    }

    @Test
    void deepNestingIsRefusedBeforeItCanOverflowTheStack() {
        assertThatThrownBy(() -> decode("[".repeat(100_000)))
                .hasMessageEndingWith("is nested more than 32 levels deep");
    }

    private static Map<String, byte[]> binaryHeaders() {
        return JsonEventFixtures.headers(
                "ce_specversion", "1.0", "ce_id", "7", "ce_source", "/test", "ce_type", "steward.model.released");
    }

    private static Envelope decode(String text) {
        return Codec.decode(Topic.MODELS, Map.of(), text.getBytes(UTF_8));
    }

    private static void assertRefused(byte[] value, String message) {
        assertThatThrownBy(() -> Codec.decode(Topic.MODELS, Map.of(), value))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith(message);
    }
}
