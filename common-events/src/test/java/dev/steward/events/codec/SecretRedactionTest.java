package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretRedactionTest {
    private static final String EVENT = """
            {"version":1.10,"objects":[{"kind":"Secret","metadata":{"name":"db"},"stringData":{"password":"hunter2"}}]}""";

    @Test
    void onlyTheValuesAreDropped() {
        assertThat(Json.read(redacted(EVENT), Object.class))
                .isEqualTo(Json.read(EVENT.replace("hunter2", "(dropped)"), Object.class));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"kind\":\"Secret\",\"data\":{\"password\":\"hunter2\"",
                "{\"kind\":\"secret\",\"data\":[\"hunter2\"]}",
                "kind: Secret\nstringData: {password: hunter2}",
                "{\"objects\":\"kind: Secret\\nstringData: {password: hunter2}\"}",
                "{\"kind\":\"List\",\"items\":[{\"kind\":\"Secret\",\"data\":{\"password\":\"hunter2\"}}]}"
            })
    void aValueIsDroppedHoweverBadlyTheEventIsWritten(String event) {
        assertThat(redacted(event)).doesNotContain("hunter2").contains("(dropped)");
    }

    @Test
    void encodedDataIsSearchedToo() {
        String encoded = Base64.getEncoder().encodeToString(EVENT.getBytes(UTF_8));

        String left = redacted("{\"data_base64\":\"" + encoded + "\"}").split("\"", -1)[3];

        assertThat(new String(Base64.getDecoder().decode(left), UTF_8))
                .contains("password")
                .doesNotContain("hunter2");
    }

    @Test
    void anEventWithoutSecretValuesIsUnchanged() {
        String marked = EVENT.replace("\"db\"", "\"db\",\"annotations\":{\"steward/not-secret\":\"true\"}");

        assertThat(SecretRedaction.apply(marked.getBytes(UTF_8))).isEmpty();
        assertThat(SecretRedaction.apply("not JSON".getBytes(UTF_8))).isEmpty();
    }

    private static String redacted(String event) {
        return new String(SecretRedaction.apply(event.getBytes(UTF_8)).orElseThrow(), UTF_8);
    }
}
