package dev.steward.events.codec;

import dev.steward.events.Limits;
import dev.steward.events.check.Syntax;
import dev.steward.events.spec.Port;
import dev.steward.events.spec.Service;
import dev.steward.events.spec.Storage;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.UnitName;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The constructors' checks on single values, as far as JSON Schema can say them. */
final class Bounds {
    private static final Map<Class<?>, Syntax> VALUES = Map.of(
            ModelUuid.class,
            Syntax.UUID,
            ControllerUuid.class,
            Syntax.UUID,
            ModelName.class,
            Syntax.DNS_LABEL,
            ApplicationName.class,
            Syntax.APPLICATION,
            UnitName.class,
            Syntax.UNIT,
            MigrationId.class,
            Syntax.MIGRATION,
            AgentTag.class,
            Syntax.AGENT);

    /** The limit on versions rises with time, which a schema cannot say. It reaches this in 15,000 years. */
    private static final long HIGHEST_VERSION = 5_000_000_000_000_000L;

    private Bounds() {}

    static void addForValue(Class<?> type, ObjectNode schema) {
        if (VALUES.containsKey(type)) {
            syntax(VALUES.get(type), schema);
        }
    }

    /** An item of an input's list goes by the list's name and {@code []}. */
    static void addForInput(Class<?> owner, String field, ObjectNode schema) {
        switch (field) {
            case "version", "resourcesVersion" -> schema.put("minimum", 1).put("maximum", HIGHEST_VERSION);
            case "scale" -> schema.put("minimum", 0).put("maximum", Limits.SCALE);
            case "charmFormat" -> schema.put("minimum", 1).put("maximum", 2);
            case "port", "targetPort", "nodePort" -> schema.put("minimum", 1).put("maximum", Port.HIGHEST);
            case "objects" -> schema.put("maxItems", Limits.OBJECTS);
            case "containers" -> schema.put("maxItems", Limits.CONTAINERS);
            case "addresses" -> schema.put("minItems", 1).put("maxItems", Limits.ADDRESSES);
            case "agents" -> schema.put("maxItems", Limits.AGENTS);
            case "caCert" -> schema.put("maxLength", Limits.CERTIFICATE_LENGTH);
            case "alias", "restartToken", "podUid" -> schema.put("maxLength", Limits.NAME_LENGTH);
            default -> addForOneRecord(owner.getSimpleName() + "." + field, schema);
        }
    }

    private static void addForOneRecord(String field, ObjectNode schema) {
        switch (field) {
            case "ModelResourcesChanged.resources" -> schema.put("maxItems", Limits.RESOURCES);
            case "Resource.kind", "Resource.name" -> schema.put("minLength", 1).put("maxLength", Limits.NAME_LENGTH);
            case "Specification.storage" -> schema.put("maxItems", Limits.STORAGE);
            case "Container.name", "Storage.name", "Constraints.arch" -> syntax(Syntax.DNS_LABEL, schema);
            case "SecretKey.secret", "Specification.imagePullSecrets[]" -> syntax(Syntax.DNS_NAME, schema);
            case "SecretKey.key" -> syntax(Syntax.SECRET_KEY, schema);
            case "Container.image" -> syntax(Syntax.IMAGE, schema);
            case "Constraints.zones[]" -> syntax(Syntax.LABEL_VALUE, schema);
            case "Storage.size" -> syntax(Syntax.SIZE, schema);
            case "Storage.accessMode" -> choices(Storage.ACCESS_MODES, schema);
            case "Port.protocol" -> choices(Port.PROTOCOLS, schema);
            case "Port.name" -> syntax(Syntax.PORT_NAME, schema);
            case "Service.type" -> choices(Service.TYPES, schema);
            default -> {}
        }
    }

    private static void syntax(Syntax syntax, ObjectNode schema) {
        schema.put("pattern", "^(" + syntax.pattern() + ")$").put("maxLength", syntax.maxLength());
    }

    private static void choices(List<String> choices, ObjectNode schema) {
        ArrayNode allowed = schema.putArray("enum");
        choices.forEach(allowed::add);
        allowed.addNull();
    }
}
