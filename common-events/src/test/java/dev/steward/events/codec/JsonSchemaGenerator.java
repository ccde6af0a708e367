package dev.steward.events.codec;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.CustomDefinitionProviderV2;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Port;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.StringValueType;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Generates the JSON Schema of a type's data, in draft 7, which is AsyncAPI's default. */
final class JsonSchemaGenerator {
    /** A topic may still hold reports from an earlier release, which lack these fields. */
    private static final Set<String> OPTIONAL_IN_REPORTS = Set.of("objects", "images", "warnings", "labels");

    private static final CustomDefinitionProviderV2 CUSTOM_DEFINITIONS =
            (type, context) -> type.getErasedType() == Port.class ? port(type, context) : scalar(type);

    private JsonSchemaGenerator() {}

    static ObjectNode of(MessageType type) {
        boolean input = type.topic().kind() == Topic.Kind.INPUT;
        ObjectNode generated = generator(input).generateSchema(type.dataClass());
        Stream.of(type.dataClass().getRecordComponents())
                .filter(component -> component.getAccessor().isAnnotationPresent(JsonUnwrapped.class))
                .forEach(component -> flatten(generated, component.getName()));
        ObjectNode schema = JsonMapper.shared().createObjectNode();
        schema.set("$schema", generated.get("$schema"));
        return schema.put("title", type.type())
                .put("description", JavadocDescriptions.of(type.dataClass()))
                .setAll(generated);
    }

    private static SchemaGenerator generator(boolean input) {
        var config = new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_7, OptionPreset.PLAIN_JSON)
                .with(Option.INLINE_ALL_SCHEMAS);
        if (input) {
            config.with(Option.FORBIDDEN_ADDITIONAL_PROPERTIES_BY_DEFAULT);
        }
        config.forTypesInGeneral()
                .withAdditionalPropertiesResolver(scope ->
                        scope.getType().isInstanceOf(Map.class) ? scope.getTypeParameterFor(Map.class, 1) : null)
                .withPropertySorter((_, _) -> 0)
                .withCustomDefinitionProvider(CUSTOM_DEFINITIONS);
        config.forFields()
                .withRequiredCheck(field -> input
                        ? required(field)
                        : !component(field).getAnnotatedType().isAnnotationPresent(Nullable.class)
                                && !OPTIONAL_IN_REPORTS.contains(field.getDeclaredName()))
                .withNullableCheck(field -> input && !field.isFakeContainerItemScope() && !required(field))
                .withDescriptionResolver(
                        field -> field.isFakeContainerItemScope() ? null : description(component(field)))
                .withDefaultResolver(JsonSchemaGenerator::defaultValue)
                .withInstanceAttributeOverride((schema, field, _) -> {
                    if (input) {
                        JsonSchemaConstraints.addForInput(
                                owner(field),
                                field.getDeclaredName() + (field.isFakeContainerItemScope() ? "[]" : ""),
                                schema);
                    }
                });
        return new SchemaGenerator(config.build());
    }

    /** A port is an object or a plain number, and each keyword of JSON Schema applies to only one of the two. */
    private static CustomDefinition port(ResolvedType type, SchemaGenerationContext context) {
        ObjectNode schema = context.createStandardDefinition(type, CUSTOM_DEFINITIONS);
        schema.putArray("type").add("integer").add("object");
        schema.put("minimum", 1).put("maximum", Port.HIGHEST);
        return new CustomDefinition(
                schema, CustomDefinition.DefinitionType.INLINE, CustomDefinition.AttributeInclusion.NO);
    }

    private static CustomDefinition scalar(ResolvedType resolved) {
        Class<?> type = resolved.getErasedType();
        ObjectNode schema = JsonMapper.shared().createObjectNode().put("type", "string");
        if (JsonEnum.class.isAssignableFrom(type)) {
            schema.set("enum", JsonMapper.shared().valueToTree(type.getEnumConstants()));
        } else if (StringValueType.class.isAssignableFrom(type)) {
            JsonSchemaConstraints.addForValue(type, schema);
        } else if (type == KubernetesObject.class) {
            schema.put("type", "object").putArray("required").add("apiVersion").add("kind");
        } else if (type == Instant.class) {
            schema.put("format", "date-time");
        } else if (type != Duration.class) {
            return null;
        }
        return new CustomDefinition(
                schema, CustomDefinition.DefinitionType.INLINE, CustomDefinition.AttributeInclusion.NO);
    }

    private static String description(RecordComponent component) {
        return JavadocDescriptions.of(component)
                + (component.getType() == Duration.class ? " Such as `90s`, `5m`, `1h30m` or `PT5M`." : "");
    }

    private static Object defaultValue(FieldScope field) {
        JsonProperty property = field.getAnnotation(JsonProperty.class);
        if (property == null) {
            return null;
        }
        return component(field).getType() == int.class
                ? Integer.valueOf(property.defaultValue())
                : property.defaultValue();
    }

    private static boolean required(FieldScope field) {
        // An absent list counts as empty, but a controller needs at least one address.
        return field.getDeclaredName().equals("addresses") || MessageReader.isRequired(component(field));
    }

    private static RecordComponent component(FieldScope field) {
        return Stream.of(owner(field).getRecordComponents())
                .filter(component -> component.getName().equals(field.getDeclaredName()))
                .findFirst()
                .orElseThrow();
    }

    private static Class<?> owner(FieldScope field) {
        return field.getDeclaringType().getErasedType();
    }

    private static void flatten(ObjectNode schema, String field) {
        ObjectNode properties = schema.withObjectProperty("properties");
        JsonNode inner = properties.remove(field);
        properties.setAll((ObjectNode) inner.get("properties"));
        schema.withArrayProperty("required").removeIf(name -> name.asString().equals(field));
        inner.path("required").forEach(schema.withArrayProperty("required")::add);
    }
}
