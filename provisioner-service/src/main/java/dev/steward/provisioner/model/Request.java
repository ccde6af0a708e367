package dev.steward.provisioner.model;

import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;

/** All that is wanted of one application, and allowed to it. */
public record Request(ModelUuid modelUuid, ApplicationName name, Model model, Application application, Policy policy) {
    /** Whether someone else manages it. That holds for its removal too, unless a removal had begun before. */
    public boolean isOnlyObserved(Stage stage) {
        return !stage.isRemoval() && application.isStatusOnly();
    }

    /** Whether Steward may leave notes on the application's objects. */
    public boolean allowsNotes() {
        return !model.isLocked() && !model.released() && !model.destroying();
    }

    boolean isTrusted() {
        return application.lastSpecification().filter(Specification::trust).isPresent() && policy.allowsTrust(model);
    }
}
