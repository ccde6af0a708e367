package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.joining;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceOwner;
import java.util.List;

/** Builds phrases that several messages share. */
public final class StatusMessagePhrases {
    static final int NAMED = 20;

    private StatusMessagePhrases() {}

    public static String listed(List<?> items) {
        String named = items.stream().limit(NAMED).map(String::valueOf).collect(joining(", "));
        return items.size() > NAMED ? named + " and " + (items.size() - NAMED) + " more" : named;
    }

    /** Describes the owner of an object whose name the application needs. It never names another model's application. */
    public static String whose(KubernetesObject namesake, KubernetesObject own) {
        return ResourceOwner.of(namesake)
                .filter(other -> ResourceOwner.of(other.model()).owns(own))
                .map(other -> other.application() == null
                        ? "it is the model's own, as one of its guard rails or Secrets"
                        : "it belongs to the application " + other.application())
                .orElse("it exists and is not this application's");
    }

    static String explained(String fact, String cause) {
        return cause.isEmpty() ? fact : fact + ": " + cause;
    }
}
