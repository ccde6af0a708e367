package dev.steward.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.client.EventSender;
import dev.steward.events.MessageType;
import dev.steward.events.Versions;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Map;

/** Validates {@code desired} events with the services' own codec, which throws {@code InvalidEventException}. */
final class DesiredEventValidator {
    private DesiredEventValidator() {}

    /** Returns the event for an application with only these objects. It has version 1 and a placeholder model UUID. */
    static ApplicationDesired of(String name, List<KubernetesObject> objects) {
        Map<String, Object> data = Map.of(
                "modelUuid",
                YamlResourceDefinitionReader.NO_MODEL_UUID,
                "name",
                name,
                "version",
                1,
                "objects",
                objects);
        String type = MessageType.APPLICATION_DESIRED.type();
        String event = Json.write(Map.of("specversion", "1.0", "id", "1", "source", "/", "type", type, "data", data));
        return (ApplicationDesired) Codec.decode(event.getBytes(UTF_8)).data();
    }

    /** Returns the event if it stays within the limits with its real envelope and any version. */
    static ApplicationDesired requireSendable(ApplicationDesired event) {
        Codec.decode(EventSender.encode(new ApplicationDesired(
                event.modelUuid(), event.name(), Versions.ALWAYS_ACCEPTED, event.scale(), event.specification())));
        return event;
    }
}
