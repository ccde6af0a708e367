package dev.steward.provisioner.model;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.Namespace;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.List;
import java.util.Optional;

/** How a model's namespace stands, and the rules for it. */
public record Hosting(Namespace state, String message) {
    public static final Hosting PENDING = new Hosting(Namespace.PENDING, "");

    /** So many of the longest names fit into a record. A model with more still drains and locks. */
    private static final int NAMED = 15_000;

    /** The namespace to make and keep up, if Steward may write for this model now. */
    public static Optional<ModelName> wantedBy(Model model) {
        return model.released() || model.destroying() || model.isLocked()
                ? Optional.empty()
                : Optional.ofNullable(model.created()).map(ModelCreated::name);
    }

    /** Nothing while the namespace has yet to be written. */
    public static Optional<Hosting> of(ModelName name, Presence namespace) {
        return switch (namespace) {
            case MISSING, OUTDATED -> Optional.empty();
            case CURRENT -> Optional.of(new Hosting(Namespace.READY, ""));
            case FOREIGN ->
                Optional.of(
                        new Hosting(Namespace.CONFLICT, "The namespace " + name + " exists and is not this model's"));
            case TERMINATING ->
                Optional.of(new Hosting(
                        Namespace.PENDING, "The namespace " + name + " is being deleted, and will be made again"));
        };
    }

    /** A failure does not take back a namespace that was there. */
    public Hosting failing(String cause) {
        return state == Namespace.READY ? this : new Hosting(Namespace.PENDING, cause);
    }

    /** True to its word only if every run that began before the model was read has ended. */
    public ModelWorkloads statement(ModelUuid uuid, Model model, List<ApplicationName> deployed) {
        List<ApplicationName> present = deployed.stream().sorted().limit(NAMED).toList();
        return new ModelWorkloads(
                0, uuid, state, message, present, model.destroying() && present.isEmpty(), model.lockEpoch());
    }
}
