package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import java.util.HashMap;
import java.util.Map;

/** Builds and decodes events from JSON text, as a sender would type it. */
final class JsonEventFixtures {
    private JsonEventFixtures() {}

    static String structured(MessageType type, String data) {
        return "{\"specversion\":\"1.0\",\"id\":\"7\",\"source\":\"/test\",\"type\":\"" + type.type() + "\",\"data\":"
                + data + "}";
    }

    static Message decode(MessageType type, String data) {
        return Codec.decode(type.topic(), Map.of(), structured(type, data).getBytes(UTF_8))
                .data();
    }

    /** Decodes these fields after the sample model's {@code modelUuid}. */
    static Message decodeForModel(MessageType type, String fields) {
        return decode(type, "{\"modelUuid\":\"" + SampleEventPayloads.MODEL + "\"," + fields + "}");
    }

    static Map<String, byte[]> headers(String... namesAndValues) {
        Map<String, byte[]> headers = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            headers.put(namesAndValues[i], namesAndValues[i + 1].getBytes(UTF_8));
        }
        return headers;
    }
}
