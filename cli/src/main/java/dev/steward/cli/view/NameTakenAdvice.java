package dev.steward.cli.view;

import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.value.ClusterName;

/** Says what to do when a namespace or an object of the wanted name is someone else's. */
final class NameTakenAdvice {
    private NameTakenAdvice() {}

    static String on(Report report, ModelProjection model) {
        if (!(report instanceof ModelStatus status)) {
            return forObject(report, model);
        }
        return status.blockers().stream().anyMatch(blocker -> blocker.kind().equals("Namespace"))
                ? forNamespace(model)
                : "A guard rail needs the name of the object in the message. Delete or rename that object or, for a Secret, give the model's Secret another name.";
    }

    /** Never offers a namespace that is another model's, since that holds the other's data. */
    private static String forNamespace(ModelProjection model) {
        for (ModelProjection other : model.namesakes()) {
            if (!other.hasEnded() && cluster(other).equals(cluster(model))) {
                return "The model " + other.uuid() + " has the name " + model.name()
                        + ". Use another name. `steward destroy " + model.uuid()
                        + "` removes this model, and leaves the other alone.";
            }
        }
        return "Use another name, which leaves the namespace alone. Or, if it is yours, let this model adopt it: "
                + consent(model) + ". A destroy of the model then deletes the namespace.";
    }

    private static String forObject(Report report, ModelProjection model) {
        return report.message().contains("belongs to the application")
                ? "Use another name, or take the object out of the application that the message names."
                : "Use another name, or delete the object. Or let this model's applications adopt the objects that they state: "
                        + consent(model) + ".";
    }

    private static String consent(ModelProjection model) {
        return "`kubectl annotate namespace " + model.name() + " steward/adopt=" + model.uuid() + " --overwrite`";
    }

    private static ClusterName cluster(ModelProjection model) {
        return model.latest(ModelCreated.class)
                .map(ModelCreated::clusterOrDefault)
                .orElse(ClusterName.DEFAULT);
    }
}
