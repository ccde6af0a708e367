package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Decoding gives an event that can be stored and read back, or a printable refusal. Anything else fails the test. */
class DecodeFuzzTest {
    private static final Pattern SCALAR = Pattern.compile("\"[^\"]*\"|[0-9]+|true|false");

    @Property(seed = "1", tries = 500)
    void anyBytesAreDecodedOrRefused(@ForAll Topic topic, @ForAll byte[] value, @ForAll byte[] header) {
        check(topic, Map.of(), value);
        check(topic, Map.of("ce_specversion", header, "content-type", header), value);
    }

    @Property(seed = "2", tries = 3000)
    void anEventWithOneByteChangedIsDecodedOrRefused(
            @ForAll MessageType type, @ForAll @IntRange(max = 100_000) int place, @ForAll byte other) {
        byte[] value = sample(type).getBytes(UTF_8);
        value[place % value.length] = other;

        check(type.topic(), Map.of(), value);
    }

    @Property(seed = "3", tries = 6000)
    void anEventWithOneValueChangedIsDecodedOrRefused(
            @ForAll MessageType type, @ForAll @IntRange(max = 100_000) int place, @ForAll("values") String other) {
        String event = sample(type);
        var scalars = SCALAR.matcher(event).results().toList();
        var scalar = scalars.get(place % scalars.size());

        check(
                type.topic(),
                Map.of(),
                (event.substring(0, scalar.start()) + other + event.substring(scalar.end())).getBytes(UTF_8));
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "null",
                        "true",
                        "0",
                        "-1",
                        "0.5",
                        "1e400",
                        "0e2147483647",
                        "1e-2147483647",
                        "1e9999999999",
                        "9".repeat(2000),
                        "[]",
                        "{}",
                        "[null]",
                        "[[1]]",
                        "{\"\":{}}"),
                Arbitraries.of(
                                "",
                                " ",
                                "\0",
                                "[::",
                                "[:::]",
                                "PT99999999999999999999H",
                                "+999999999-12-31T23:59:59Z",
                                "-----BEGIN CERTIFICATE-----",
                                "-----BEGIN X-----\nMIA=\n-----END X-----",
                                "a-".repeat(20_000),
                                "a.".repeat(158),
                                "1s".repeat(20_000))
                        .map(Json::write),
                Arbitraries.strings().all().ofMaxLength(20).map(Json::write));
    }

    private static String sample(MessageType type) {
        if (type == MessageType.APPLICATION_DESIRED) {
            return JsonEventFixtures.structured(
                    type,
                    "{\"modelUuid\":\"" + SampleEventPayloads.MODEL + "\",\"name\":\"db\",\"version\":1,"
                            + CodecRoundTripTest.EVERY_FIELD.substring(1));
        }
        return new String(Codec.encode(SampleEventPayloads.envelope(type)), UTF_8);
    }

    private static void check(Topic topic, Map<String, byte[]> headers, byte[] value) {
        Message data;
        try {
            data = Codec.decode(topic, headers, value).data();
        } catch (InvalidEventException refusal) {
            assertThat(refusal.getMessage())
                    .isNotBlank()
                    .hasSizeLessThan(2000)
                    .doesNotContainPattern("[\\p{Cc}\\p{Cs}]");
            return;
        }
        assertThat(Json.read(Json.write(data), data.getClass())).isEqualTo(data);
    }
}
