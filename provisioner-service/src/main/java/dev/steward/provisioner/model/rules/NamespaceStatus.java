package dev.steward.provisioner.model.rules;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.Namespace;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.provisioner.application.rules.SyncState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** How a model's namespace stands, and the rules for it. */
public record NamespaceStatus(Namespace state, String message) {
    public static final NamespaceStatus PENDING = new NamespaceStatus(Namespace.PENDING, "");

    /** So many of the longest names fit into a record. A model with more still drains and locks. */
    private static final int NAMED = 15_000;

    /** The namespace to make and keep up, if Steward may write for this model now. */
    public static Optional<ModelName> wantedBy(DesiredModel model) {
        return model.released() || model.destroying() || model.isLocked()
                ? Optional.empty()
                : Optional.ofNullable(model.created()).map(ModelCreated::name);
    }

    /** Nothing while the namespace has yet to be written. */
    public static Optional<NamespaceStatus> of(ModelName name, SyncState namespace) {
        return switch (namespace) {
            case MISSING, OUT_OF_SYNC, RAN -> Optional.empty();
            case IN_SYNC -> Optional.of(new NamespaceStatus(Namespace.READY, ""));
            case FOREIGN ->
                Optional.of(new NamespaceStatus(
                        Namespace.CONFLICT, "The namespace " + name + " exists and is not this model's"));
            case TERMINATING ->
                Optional.of(new NamespaceStatus(
                        Namespace.PENDING, "The namespace " + name + " is being deleted, and will be made again"));
        };
    }

    /** A failure does not take back a namespace that was there. */
    public NamespaceStatus failing(String cause) {
        return state == Namespace.READY ? this : new NamespaceStatus(Namespace.PENDING, cause);
    }

    /** True to its word only if every run that began before the model was read has ended. */
    public ModelWorkloads statement(ModelUuid uuid, DesiredModel model, List<DeployedApplication> deployed) {
        Map<Boolean, List<ApplicationName>> byAgent = deployed.stream()
                .sorted(comparing(DeployedApplication::name))
                .limit(NAMED)
                .collect(Collectors.partitioningBy(
                        DeployedApplication::hasAgent,
                        Collectors.mapping(
                                application -> new ApplicationName(application.name()), Collectors.toList())));
        return new ModelWorkloads(
                0,
                uuid,
                state,
                message,
                requireNonNull(byAgent.get(true)),
                requireNonNull(byAgent.get(false)),
                model.destroying() && deployed.isEmpty(),
                model.lockEpoch());
    }
}
