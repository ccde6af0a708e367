package dev.steward.runtime.work;

import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;

/**
 * What one runner works on.
 *
 * @param subject the UUID of a model or an external controller; runners are shared fairly between subjects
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

    public boolean isSubject() {
        return item.isEmpty();
    }

    @Override
    public String toString() {
        return isSubject() ? subject : subject + "/" + item;
    }
}
