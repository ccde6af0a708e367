package dev.steward.kubernetes;

import dev.steward.events.InvalidEventException;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The labels by which Steward recognizes its own objects. A name alone never makes an object Steward's. */
public final class StewardLabels {
    /** Every object has this label, and a namespace also has it as an annotation. */
    public static final String MODEL_UUID = "steward/model-uuid";

    /**
     * This label names the application of an object from the specification's {@code objects}, whose author may use
     * {@link #APPLICATION} for something else.
     */
    public static final String STATED_BY = "steward/application";

    public static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    public static final String APPLICATION = "app.kubernetes.io/name";
    static final String STEWARD = "steward";

    private static final List<String> JUJU_MODEL = List.of("model.juju.is/id", "juju.io/model");
    private static final List<String> JUJU_OPERATOR = List.of("operator.juju.is/name", "juju-operator");

    private StewardLabels() {}

    public static Map<String, String> of(ModelUuid model) {
        return Map.of(MANAGED_BY, STEWARD, MODEL_UUID, model.value());
    }

    /** Returns the labels of the short form's objects, which are also its pods' labels and its selector. */
    public static Map<String, String> of(ModelUuid model, ApplicationName application) {
        return Map.of(MANAGED_BY, STEWARD, MODEL_UUID, model.value(), APPLICATION, application.value());
    }

    /** Returns the labels that make one of the {@code objects} this application's. */
    public static Map<String, String> ofStated(ModelUuid model, ApplicationName application) {
        return Map.of(MANAGED_BY, STEWARD, MODEL_UUID, model.value(), STATED_BY, application.value());
    }

    /** Returns whether Juju, and not Steward, made the object for this model. */
    public static boolean isLegacy(KubernetesObject object, ModelUuid model) {
        return !object.label(MANAGED_BY).equals(Optional.of(STEWARD))
                && JUJU_MODEL.stream()
                        .flatMap(key -> object.annotation(key).stream())
                        .anyMatch(model.value()::equals);
    }

    /** Returns whether Juju marked the object as this application's operator. */
    public static boolean isOperatorOf(KubernetesObject object, ApplicationName application) {
        return JUJU_OPERATOR.stream().flatMap(key -> object.label(key).stream()).anyMatch(application.value()::equals);
    }

    /** Returns nothing for a label that cannot be parsed, because anyone may put any text into a label. */
    static <T> Optional<T> parse(String label, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(label));
        } catch (InvalidEventException _) {
            return Optional.empty();
        }
    }
}
