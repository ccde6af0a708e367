package dev.steward.events.codec;

import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Generates the AsyncAPI 3 document, which refers to the schemas beside it. Its operations are named from Steward's
 * point of view.
 */
final class AsyncApiGenerator {
    private static final String FRAME = """
            {"asyncapi": "3.0.0",
             "info": {"title": "Steward", "version": "1.0.0",
              "description": "CloudEvents 1.0 on Kafka. Messages are shown in structured mode; input may also be sent in \
            binary mode, with the attributes in `ce_` headers and `data` as the value. Addresses are shown under the default prefix."},
             "defaultContentType": "application/cloudevents+json"}""";
    private static final String ENVELOPE = """
            {"type": "object", "required": ["specversion", "id", "source", "type", "data"],
             "properties": {"specversion": {"const": "1.0"}, "id": {"type": "string", "minLength": 1},
              "source": {"type": "string", "minLength": 1}, "type": {"const": "TYPE"},
              "time": {"type": "string", "format": "date-time"}, "data": {"$ref": "./TYPE.json"}}}""";
    private static final String DEAD_LETTER = """
            {"summary": "An input record that can never be valid, with its key, value and headers.",
             "contentType": "application/octet-stream",
             "headers": {"type": "object", "properties": {
              "kafka_dlt-exception-message": {"type": "string", "description": "The field and the cause, in plain words."},
              "kafka_dlt-original-topic": {"type": "string", "description": "The topic that it was sent to."}}}}""";

    private AsyncApiGenerator() {}

    static ObjectNode document() {
        ObjectNode document = parse(FRAME);
        for (Topic topic : Topic.values()) {
            if (topic.kind() != Topic.Kind.INTERNAL) {
                addChannel(document, topic);
            }
        }
        return document;
    }

    private static void addChannel(ObjectNode document, Topic topic) {
        String name = topic.name().toLowerCase(Locale.ROOT).replace('_', '-');
        ObjectNode messages = document.withObjectProperty("channels")
                .putObject(name)
                .put("address", topic.nameUnder(Topic.DEFAULT_PREFIX))
                .putObject("messages");
        Stream.of(MessageType.values())
                .filter(type -> type.topic() == topic)
                .forEach(type -> messages.set(type.type(), message(type)));
        if (topic.kind() == Topic.Kind.DEAD_LETTER) {
            messages.set("dead-letter", parse(DEAD_LETTER));
        }
        String action = topic.kind() == Topic.Kind.INPUT ? "receive" : "send";
        document.withObjectProperty("operations")
                .putObject(action + "-" + name)
                .put("action", action)
                .putObject("channel")
                .put("$ref", "#/channels/" + name);
    }

    private static ObjectNode message(MessageType type) {
        Envelope example = SampleEventPayloads.envelope(type);
        ObjectNode message = JsonMapper.shared()
                .createObjectNode()
                .put("name", type.type())
                .put("summary", JavadocDescriptions.of(type.dataClass()));
        message.set("payload", parse(ENVELOPE.replace("TYPE", type.type())));
        message.putObject("bindings")
                .putObject("kafka")
                .putObject("key")
                .put("type", "string")
                .putArray("examples")
                .add(example.data().key());
        message.putArray("examples")
                .addObject()
                .set("payload", JsonMapper.shared().readTree(Codec.encode(example)));
        return message;
    }

    private static ObjectNode parse(String json) {
        return (ObjectNode) JsonMapper.shared().readTree(json);
    }
}
