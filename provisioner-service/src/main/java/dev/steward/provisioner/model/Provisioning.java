package dev.steward.provisioner.model;

import dev.steward.events.value.Controller;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;

/** Decides an application's next step. */
public final class Provisioning {
    private Provisioning() {}

    public static Decision decide(Request request, Stage stage, Sighting seen) {
        Model model = request.model();
        if (model.released()) {
            return Tell.waiting("ModelReleased", "The model was released, so Steward no longer looks after this");
        }
        Controller controller = model.controller();
        if (controller != null && seen.wrongController() && seen.isWritable(Part.SECRET) && model.mayRepointAgents()) {
            return new Act(List.of(new Action.Repoint(controller)));
        }
        Decision next = Removal.decide(request, stage, seen).orElseGet(() -> Deployment.decide(request, stage, seen));
        return model.isLocked() && !(next instanceof Tell)
                ? Tell.waiting("MigrationLock", "The model is being migrated; this change follows afterwards")
                : next;
    }
}
