package dev.steward.cli.kafka;

import static dev.steward.cli.kafka.DeadLetter.text;

import dev.steward.client.ReceivedRecord;
import dev.steward.client.RecordPosition;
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
 * What can be told of an input record that holds no valid event.
 *
 * @param subject the key of the subject that it seems to be about
 * @param type empty if it names none
 */
public record InvalidRecord(RecordPosition place, Instant time, String subject, String type, String cause) {
    /** Returns nothing if the record is valid. */
    public static Optional<InvalidRecord> of(ReceivedRecord delivery) {
        try {
            delivery.message();
            return Optional.empty();
        } catch (InvalidEventException e) {
            JsonNode value = parse(delivery);
            return Optional.of(new InvalidRecord(
                    delivery.place(),
                    delivery.time(),
                    subject(delivery, value.has("data") ? value.path("data") : value),
                    value.path("type").asString(text(delivery.headers().get("ce_type"))),
                    String.valueOf(e.getMessage())));
        }
    }

    private static String subject(ReceivedRecord delivery, JsonNode data) {
        String model = data.path("modelUuid").asString("");
        String application =
                data.path("name").asString(data.path("unit").asString("").replaceFirst("/.*", ""));
        String key = model.isEmpty()
                ? text(delivery.record().key())
                : delivery.topic() == Topic.APPLICATIONS ? model + "/" + application : model;
        return key.toLowerCase(Locale.ROOT);
    }

    private static JsonNode parse(ReceivedRecord delivery) {
        try {
            return JsonMapper.shared().readTree(text(delivery.record().value()));
        } catch (JacksonException _) {
            return MissingNode.getInstance();
        }
    }
}
