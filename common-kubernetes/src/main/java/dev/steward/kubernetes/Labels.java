package dev.steward.kubernetes;

import dev.steward.events.InvalidEventException;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The marks by which Steward knows its own objects. A name alone never makes an object Steward's. */
public final class Labels {
    /** A label on every object, and on a namespace also an annotation. */
    public static final String MODEL_UUID = "steward/model-uuid";

    static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    static final String STEWARD = "steward";
    static final String APPLICATION = "app.kubernetes.io/name";

    private static final List<String> JUJU_MODEL = List.of("model.juju.is/id", "juju.io/model");
    private static final List<String> JUJU_OPERATOR = List.of("operator.juju.is/name", "juju-operator");

    private Labels() {}

    public static Map<String, String> of(ModelUuid model) {
        return Map.of(MANAGED_BY, STEWARD, MODEL_UUID, model.value());
    }

    public static Map<String, String> of(ModelUuid model, ApplicationName application) {
        return Map.of(MANAGED_BY, STEWARD, MODEL_UUID, model.value(), APPLICATION, application.value());
    }

    /** Whether the object carries all of these labels. */
    public static boolean areOn(HasMetadata object, Map<String, String> labels) {
        return object.getMetadata().getLabels().entrySet().containsAll(labels.entrySet());
    }

    /** Whether Juju, and not Steward, made the object for this model. */
    public static boolean isLegacy(HasMetadata object, ModelUuid model) {
        return !STEWARD.equals(object.getMetadata().getLabels().get(MANAGED_BY))
                && JUJU_MODEL.stream()
                        .map(object.getMetadata().getAnnotations()::get)
                        .anyMatch(model.value()::equals);
    }

    /** Whether Juju marked the object as this application's operator. */
    public static boolean isOperatorOf(HasMetadata object, ApplicationName application) {
        return JUJU_OPERATOR.stream().map(object.getMetadata().getLabels()::get).anyMatch(application.value()::equals);
    }

    public static Optional<ModelUuid> model(HasMetadata object) {
        return read(object, MODEL_UUID, ModelUuid::new);
    }

    public static Optional<ApplicationName> application(HasMetadata object) {
        return read(object, APPLICATION, ApplicationName::new);
    }

    private static <T> Optional<T> read(HasMetadata object, String label, Function<String, T> parse) {
        try {
            return Optional.ofNullable(object.getMetadata().getLabels().get(label))
                    .map(parse);
        } catch (InvalidEventException _) {
            // Anyone may put any text into a label.
            return Optional.empty();
        }
    }
}
