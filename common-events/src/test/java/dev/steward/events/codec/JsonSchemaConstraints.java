package dev.steward.events.codec;

import dev.steward.events.EventLimits;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.spec.Constraints;
import dev.steward.events.spec.Container;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelSecret;
import dev.steward.events.spec.Port;
import dev.steward.events.spec.SecretKey;
import dev.steward.events.spec.Service;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.Storage;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.events.value.UnitName;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Adds the constructors' checks on single values to a schema, as far as JSON Schema can express them. */
final class JsonSchemaConstraints {
    private static final Map<Class<?>, NameValidationPattern> VALUES = Map.of(
            ModelUuid.class,
            NameValidationPattern.UUID,
            ControllerUuid.class,
            NameValidationPattern.UUID,
            ModelName.class,
            NameValidationPattern.DNS_LABEL,
            ClusterName.class,
            NameValidationPattern.DNS_LABEL,
            ApplicationName.class,
            NameValidationPattern.APPLICATION,
            UnitName.class,
            NameValidationPattern.UNIT,
            MigrationId.class,
            NameValidationPattern.MIGRATION,
            AgentTag.class,
            NameValidationPattern.AGENT);

    /** A schema cannot express that the limit on versions rises with time. The limit reaches this in 15,000 years. */
    private static final long HIGHEST_VERSION = 5_000_000_000_000_000L;

    /** These constraints apply to a field of one record only. */
    private static final Map<Field, Consumer<ObjectNode>> BY_FIELD = Map.ofEntries(
            field(ModelResourcesChanged.class, "resources", schema -> schema.put("maxItems", EventLimits.RESOURCES)),
            field(Resource.class, "kind", schema -> freeFormName(schema)),
            field(Resource.class, "name", schema -> freeFormName(schema)),
            field(Specification.class, "storage", schema -> schema.put("maxItems", EventLimits.STORAGE)),
            field(Container.class, "name", schema -> syntax(NameValidationPattern.DNS_LABEL, schema)),
            field(Storage.class, "name", schema -> syntax(NameValidationPattern.DNS_LABEL, schema)),
            field(Constraints.class, "arch", schema -> syntax(NameValidationPattern.DNS_LABEL, schema)),
            field(SecretKey.class, "secret", schema -> syntax(NameValidationPattern.DNS_NAME, schema)),
            field(Specification.class, "imagePullSecrets[]", schema -> syntax(NameValidationPattern.DNS_NAME, schema)),
            field(SecretKey.class, "key", schema -> syntax(NameValidationPattern.SECRET_KEY, schema)),
            field(Container.class, "image", schema -> syntax(NameValidationPattern.IMAGE, schema)),
            field(Constraints.class, "zones[]", schema -> syntax(NameValidationPattern.LABEL_VALUE, schema)),
            field(Storage.class, "size", schema -> syntax(NameValidationPattern.SIZE, schema)),
            field(Storage.class, "accessMode", schema -> choices(Storage.ACCESS_MODES, schema)),
            field(Port.class, "protocol", schema -> choices(Port.PROTOCOLS, schema)),
            field(Port.class, "name", schema -> syntax(NameValidationPattern.PORT_NAME, schema)),
            field(
                    GuardRails.class,
                    "limits",
                    schema -> GuardRails.LIMIT_FIELDS.forEach(
                            schema.putObject("propertyNames").putArray("enum")::add)),
            field(ModelSecret.class, "name", schema -> syntax(NameValidationPattern.DNS_NAME, schema)),
            field(ModelSecret.class, "copyFrom", schema -> syntax(NameValidationPattern.DNS_NAME, schema)),
            field(ModelSecret.class, "generate[]", schema -> syntax(NameValidationPattern.SECRET_KEY, schema)),
            field(Service.class, "type", schema -> choices(Service.TYPES, schema)));

    private record Field(Class<?> owner, String name) {}

    private JsonSchemaConstraints() {}

    static void addForValue(Class<?> type, ObjectNode schema) {
        if (VALUES.containsKey(type)) {
            syntax(VALUES.get(type), schema);
        }
    }

    /**
     * Adds the constraints of an input's field. An item of a list has the list's name and {@code []}, as in
     * {@code zones[]}.
     */
    static void addForInput(Class<?> owner, String field, ObjectNode schema) {
        switch (field) {
            case "version", "resourcesVersion" -> schema.put("minimum", 1).put("maximum", HIGHEST_VERSION);
            case "scale" -> schema.put("minimum", 0).put("maximum", EventLimits.SCALE);
            case "charmFormat" -> schema.put("minimum", 1).put("maximum", 2);
            case "port", "targetPort", "nodePort" -> schema.put("minimum", 1).put("maximum", Port.HIGHEST);
            case "objects" -> schema.put("maxItems", EventLimits.OBJECTS);
            case "containers" -> schema.put("maxItems", EventLimits.CONTAINERS);
            case "addresses" -> schema.put("minItems", 1).put("maxItems", EventLimits.ADDRESSES);
            case "agents" -> schema.put("maxItems", EventLimits.AGENTS);
            case "secrets", "generate" -> schema.put("maxItems", EventLimits.SECRETS);
            case "labels", "quota" -> schema.put("maxProperties", EventLimits.GUARD_RAIL_ENTRIES);
            case "caCert" -> schema.put("maxLength", EventLimits.CERTIFICATE_LENGTH);
            case "alias", "restartToken", "podUid" -> schema.put("maxLength", EventLimits.NAME_LENGTH);
            default -> BY_FIELD.getOrDefault(new Field(owner, field), _ -> {}).accept(schema);
        }
    }

    private static Map.Entry<Field, Consumer<ObjectNode>> field(
            Class<?> owner, String name, Consumer<ObjectNode> constraint) {
        return Map.entry(new Field(owner, name), constraint);
    }

    private static void freeFormName(ObjectNode schema) {
        schema.put("minLength", 1).put("maxLength", EventLimits.NAME_LENGTH);
    }

    private static void syntax(NameValidationPattern syntax, ObjectNode schema) {
        schema.put("pattern", "^(" + syntax.pattern() + ")$").put("maxLength", syntax.maxLength());
    }

    private static void choices(List<String> choices, ObjectNode schema) {
        ArrayNode allowed = schema.putArray("enum");
        choices.forEach(allowed::add);
        allowed.addNull();
    }
}
