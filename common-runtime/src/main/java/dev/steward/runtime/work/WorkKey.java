package dev.steward.runtime.work;

import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;

/**
 * Identifies what one run reconciles.
 *
 * @param subject the UUID of a model or an external controller. Runners are shared fairly between subjects.
 * @param item a part of the subject, such as an application, or empty for the subject itself
 */
public record WorkKey(String subject, String item) {
    public static WorkKey of(ModelUuid model) {
        return new WorkKey(model.value(), "");
    }

    public static WorkKey of(ModelUuid model, String item) {
        return new WorkKey(model.value(), item);
    }

    public static WorkKey of(ControllerUuid controller) {
        return new WorkKey(controller.value(), "");
    }

    /** Parses the result of {@link #toString}, which is also the Kafka key of the reports about this key. */
    public static WorkKey parse(String key) {
        int slash = key.indexOf('/');
        return slash < 0 ? new WorkKey(key, "") : new WorkKey(key.substring(0, slash), key.substring(slash + 1));
    }

    public boolean isSubject() {
        return item.isEmpty();
    }

    @Override
    public String toString() {
        return isSubject() ? subject : subject + "/" + item;
    }
}
