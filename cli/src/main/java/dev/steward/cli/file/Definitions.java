package dev.steward.cli.file;

import dev.steward.cli.file.Item.Definition;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.Text;
import dev.steward.events.check.Syntax;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.value.Resource;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a document as what its {@code kind} says. Its other fields are those of the event. */
final class Definitions {
    private static final Map<String, String> NO_MODEL = Map.of("modelUuid", "00000000-0000-0000-0000-000000000000");

    private Definitions() {}

    static Item read(Document document) {
        try {
            document.open();
            String kind = document.take("kind")
                    .orElseThrow(() -> new InvalidEventException(
                            "kind", "is missing; it is Model, Application or ExternalController"));
            return switch (kind.toLowerCase(Locale.ROOT).replace("-", "")) {
                case "model" -> model(document);
                case "application" -> application(document);
                case "externalcontroller" -> controller(document);
                default ->
                    throw new InvalidEventException(
                            "kind", Text.quoted(kind) + " is not Model, Application or ExternalController");
            };
        } catch (InvalidEventException e) {
            return document.fault(e);
        }
    }

    /** A controller's details, which need no {@code kind}. */
    static Item readController(Document document) {
        try {
            document.open();
            document.take("kind");
            return controller(document);
        } catch (InvalidEventException e) {
            return document.fault(e);
        }
    }

    private static Definition model(Document document) {
        document.rename("uuid", "modelUuid");
        List<Resource> resources = document.has("resources")
                ? document.split("resources")
                        .as(MessageType.MODEL_RESOURCES_CHANGED, ModelResourcesChanged.class, NO_MODEL)
                        .resources()
                : null;
        document.take("resources");
        ModelCreated created = document.as(MessageType.MODEL_CREATED, ModelCreated.class, NO_MODEL);
        return new Item.ModelDefinition(
                document.place(), document.has("modelUuid") ? created.modelUuid() : null, created, resources);
    }

    private static Definition application(Document document) {
        document.rename("modelUuid", "model");
        String model = document.take("model")
                .orElseThrow(() -> new InvalidEventException("model", "is missing; give the model's name or UUID"));
        Syntax.DNS_LABEL.check("model", model.toLowerCase(Locale.ROOT));
        if (document.has("modelUuid")) {
            throw new InvalidEventException("modelUuid", "cannot stand beside model");
        }
        return new Item.ApplicationDefinition(
                document.place(),
                model,
                document.as(MessageType.APPLICATION_DESIRED, ApplicationDesired.class, NO_MODEL));
    }

    private static Definition controller(Document document) {
        document.rename("uuid", "controllerUuid");
        document.rename("name", "alias");
        return new Item.ControllerDefinition(
                document.place(),
                document.as(MessageType.EXTERNAL_CONTROLLER_ADDED, ExternalControllerAdded.class, Map.of()));
    }
}
