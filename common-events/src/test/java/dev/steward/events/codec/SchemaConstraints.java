package dev.steward.events.codec;

import dev.steward.events.Limits;
import dev.steward.events.check.Syntax;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.spec.Constraints;
import dev.steward.events.spec.Container;
import dev.steward.events.spec.Port;
import dev.steward.events.spec.SecretKey;
import dev.steward.events.spec.Service;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.Storage;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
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
final class SchemaConstraints {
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

    /** A schema cannot express that the limit on versions rises with time. The limit reaches this in 15,000 years. */
    private static final long HIGHEST_VERSION = 5_000_000_000_000_000L;

    /** These constraints apply to a field of one record only. */
    private static final Map<Field, Consumer<ObjectNode>> BY_FIELD = Map.ofEntries(
            field(ModelResourcesChanged.class, "resources", schema -> schema.put("maxItems", Limits.RESOURCES)),
            field(Resource.class, "kind", schema -> freeFormName(schema)),
            field(Resource.class, "name", schema -> freeFormName(schema)),
            field(Specification.class, "storage", schema -> schema.put("maxItems", Limits.STORAGE)),
            field(Container.class, "name", schema -> syntax(Syntax.DNS_LABEL, schema)),
            field(Storage.class, "name", schema -> syntax(Syntax.DNS_LABEL, schema)),
            field(Constraints.class, "arch", schema -> syntax(Syntax.DNS_LABEL, schema)),
            field(SecretKey.class, "secret", schema -> syntax(Syntax.DNS_NAME, schema)),
            field(Specification.class, "imagePullSecrets[]", schema -> syntax(Syntax.DNS_NAME, schema)),
            field(SecretKey.class, "key", schema -> syntax(Syntax.SECRET_KEY, schema)),
            field(Container.class, "image", schema -> syntax(Syntax.IMAGE, schema)),
            field(Constraints.class, "zones[]", schema -> syntax(Syntax.LABEL_VALUE, schema)),
            field(Storage.class, "size", schema -> syntax(Syntax.SIZE, schema)),
            field(Storage.class, "accessMode", schema -> choices(Storage.ACCESS_MODES, schema)),
            field(Port.class, "protocol", schema -> choices(Port.PROTOCOLS, schema)),
            field(Port.class, "name", schema -> syntax(Syntax.PORT_NAME, schema)),
            field(Service.class, "type", schema -> choices(Service.TYPES, schema)));

    private record Field(Class<?> owner, String name) {}

    private SchemaConstraints() {}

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
            case "scale" -> schema.put("minimum", 0).put("maximum", Limits.SCALE);
            case "charmFormat" -> schema.put("minimum", 1).put("maximum", 2);
            case "port", "targetPort", "nodePort" -> schema.put("minimum", 1).put("maximum", Port.HIGHEST);
            case "objects" -> schema.put("maxItems", Limits.OBJECTS);
            case "containers" -> schema.put("maxItems", Limits.CONTAINERS);
            case "addresses" -> schema.put("minItems", 1).put("maxItems", Limits.ADDRESSES);
            case "agents" -> schema.put("maxItems", Limits.AGENTS);
            case "caCert" -> schema.put("maxLength", Limits.CERTIFICATE_LENGTH);
            case "alias", "restartToken", "podUid" -> schema.put("maxLength", Limits.NAME_LENGTH);
            default -> BY_FIELD.getOrDefault(new Field(owner, field), _ -> {}).accept(schema);
        }
    }

    private static Map.Entry<Field, Consumer<ObjectNode>> field(
            Class<?> owner, String name, Consumer<ObjectNode> constraint) {
        return Map.entry(new Field(owner, name), constraint);
    }

    private static void freeFormName(ObjectNode schema) {
        schema.put("minLength", 1).put("maxLength", Limits.NAME_LENGTH);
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
