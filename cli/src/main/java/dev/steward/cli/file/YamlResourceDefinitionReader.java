package dev.steward.cli.file;

import dev.steward.cli.file.ParsedCliInput.Definition;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SafeText;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.value.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads a Model, Application or ExternalController definition. Apart from {@code kind}, its fields are those of the
 * event.
 */
final class YamlResourceDefinitionReader {
    static final String NO_MODEL_UUID = "00000000-0000-0000-0000-000000000000";

    private static final Map<String, Object> NO_MODEL = Map.of("modelUuid", NO_MODEL_UUID);

    private YamlResourceDefinitionReader() {}

    /**
     * Reads one definition. The function removes {@code objects} and {@code objectsFrom} from an application and reads
     * them.
     */
    static List<ParsedCliInput> read(YamlDocument document, Function<YamlDocument, ManifestValidator> objects) {
        try {
            document.open();
            String kind = document.take("kind")
                    .orElseThrow(() -> new InvalidEventException(
                            "kind", "is missing; it is Model, Application or ExternalController"));
            return switch (normalized(kind)) {
                case "model" -> List.of(model(document));
                case "application" -> application(document, objects);
                case "externalcontroller" -> List.of(controller(document));
                default ->
                    throw new InvalidEventException(
                            "kind",
                            SafeText.quoted(kind)
                                    + " is not Model, Application or ExternalController, and a Kubernetes object needs apiVersion and metadata");
            };
        } catch (InvalidEventException e) {
            return List.of(document.fault(e));
        }
    }

    static boolean isKind(String kind) {
        return List.of("model", "application", "externalcontroller").contains(normalized(kind));
    }

    /** Reads a controller's details, for which {@code kind} is optional. */
    static ParsedCliInput readController(YamlDocument document) {
        try {
            document.open();
            document.take("kind");
            return controller(document);
        } catch (InvalidEventException e) {
            return document.fault(e);
        }
    }

    private static String normalized(String kind) {
        return kind.toLowerCase(Locale.ROOT).replace("-", "");
    }

    private static Definition model(YamlDocument document) {
        document.rename("uuid", "modelUuid");
        List<Resource> resources = document.has("resources")
                ? document.split("resources")
                        .as(MessageType.MODEL_RESOURCES_CHANGED, ModelResourcesChanged.class, NO_MODEL)
                        .resources()
                : null;
        document.take("resources");
        ModelCreated created = document.as(MessageType.MODEL_CREATED, ModelCreated.class, NO_MODEL);
        return new ParsedCliInput.ModelDefinition(
                document.place(), document.has("modelUuid") ? created.modelUuid() : null, created, resources);
    }

    private static List<ParsedCliInput> application(
            YamlDocument document, Function<YamlDocument, ManifestValidator> objects) {
        document.rename("modelUuid", "model");
        String model = document.take("model")
                .orElseThrow(() -> new InvalidEventException("model", "is missing; give the model's name or UUID"));
        NameValidationPattern.DNS_LABEL.check("model", model.toLowerCase(Locale.ROOT));
        if (document.has("modelUuid")) {
            throw new InvalidEventException("modelUuid", "cannot stand beside model");
        }
        if (!document.hasItems("objects") && !document.has("objectsFrom")) {
            document.take("objectsFrom");
            return List.of(application(document, model, NO_MODEL));
        }
        ManifestValidator set = objects.apply(document);
        var items = new ArrayList<>(set.findings());
        if (set.isValid()) {
            items.add(application(document, model, Map.of("modelUuid", NO_MODEL_UUID, "objects", set.objects())));
        }
        return List.copyOf(items);
    }

    private static Definition application(YamlDocument document, String model, Map<String, Object> defaults) {
        return new ParsedCliInput.ApplicationDefinition(
                document.place(),
                model,
                DesiredEventValidator.requireSendable(
                        document.as(MessageType.APPLICATION_DESIRED, ApplicationDesired.class, defaults)));
    }

    private static Definition controller(YamlDocument document) {
        document.rename("uuid", "controllerUuid");
        document.rename("name", "alias");
        return new ParsedCliInput.ControllerDefinition(
                document.place(),
                document.as(MessageType.EXTERNAL_CONTROLLER_ADDED, ExternalControllerAdded.class, Map.of()));
    }
}
