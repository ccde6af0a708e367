package dev.steward.client;

import static dev.steward.client.DeadLetter.text;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Describes an input record that holds no valid event.
 *
 * @param subject the key of the model, application or controller that the record seems to be about
 * @param type the event type that the record names, or an empty string
 */
public record InvalidKafkaRecord(
        KafkaRecordPosition position, Instant time, String subject, String type, String cause) {
    /** Returns nothing if the record is valid. */
    public static Optional<InvalidKafkaRecord> of(ReceivedKafkaRecord received) {
        try {
            received.message();
            return Optional.empty();
        } catch (InvalidEventException e) {
            JsonNode value = parse(received);
            return Optional.of(new InvalidKafkaRecord(
                    received.position(),
                    received.time(),
                    subject(received, value.has("data") ? value.path("data") : value),
                    value.path("type").asString(text(received.headers().get("ce_type"))),
                    String.valueOf(e.getMessage())));
        }
    }

    private static String subject(ReceivedKafkaRecord received, JsonNode data) {
        String model = data.path("modelUuid").asString("");
        String application =
                data.path("name").asString(data.path("unit").asString("").replaceFirst("/.*", ""));
        String key = model.isEmpty()
                ? text(received.record().key())
                : received.topic() == Topic.APPLICATIONS ? model + "/" + application : model;
        return key.toLowerCase(Locale.ROOT);
    }

    private static JsonNode parse(ReceivedKafkaRecord received) {
        try {
            return JsonMapper.shared().readTree(text(received.record().value()));
        } catch (JacksonException _) {
            return MissingNode.getInstance();
        }
    }
}
