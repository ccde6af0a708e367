package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Selects the objects that one informer follows, in all namespaces.
 *
 * @param transform drops the fields that nobody reads, before an object is cached
 */
public record InformerSelector(
        ResourceType type,
        Map<String, String> labels,
        Map<String, String> fields,
        UnaryOperator<KubernetesObject> transform) {
    /** Selects Steward's own objects of this type. */
    public static InformerSelector managed(ResourceType type) {
        return new InformerSelector(
                type, Map.of(StewardLabels.MANAGED_BY, StewardLabels.STEWARD), Map.of(), UnaryOperator.identity());
    }

    /** Selects anyone's objects of this type that have these values in their fields. */
    public static InformerSelector all(ResourceType type, Map<String, String> fields) {
        return new InformerSelector(type, Map.of(), fields, UnaryOperator.identity());
    }

    public InformerSelector transforming(UnaryOperator<KubernetesObject> next) {
        return new InformerSelector(type, labels, fields, next);
    }

    boolean selects(KubernetesObject object) {
        return type.equals(ResourceType.of(object))
                && labels.entrySet().stream()
                        .allMatch(label -> object.at("metadata", "labels").is(label.getValue(), label.getKey()))
                && fields.entrySet().stream()
                        .allMatch(field ->
                                object.at().is(field.getValue(), field.getKey().split("\\.", -1)));
    }
}
