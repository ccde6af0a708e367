package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;

/** Reads from a namespace whether the cluster's side lets a model adopt it and the objects in it. */
public final class AdoptionConsent {
    /** Holds the model's UUID. Steward never writes this annotation. */
    public static final String ANNOTATION = "steward/adopt";

    /** Steward's record that the model has had consent. What follows from an adoption needs it after the consent has ended. */
    public static final String RECORD = "steward/adopted";

    private AdoptionConsent() {}

    public static boolean isGiven(KubernetesObject namespace, ModelUuid model) {
        return !namespace.isTerminating()
                && namespace
                        .annotation(ANNOTATION)
                        .filter(model.value()::equalsIgnoreCase)
                        .isPresent();
    }

    public static boolean wasEverGiven(KubernetesObject namespace, ModelUuid model) {
        return isGiven(namespace, model)
                || namespace.at("metadata", "annotations").is(model.value(), RECORD);
    }

    /** Returns the sentence that says how to give consent. */
    public static String advice(String namespace, ModelUuid model) {
        return "To adopt it, run: kubectl annotate namespace " + namespace + " " + ANNOTATION + "=" + model
                + " --overwrite";
    }
}
