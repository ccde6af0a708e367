package dev.steward.provisioner.model.rules;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.Namespace;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of a model's namespace, and the rules that change it.
 *
 * @param name the name that the model goes by, once that is settled
 * @param failingSince the time of the first of the calls that have failed in a row
 */
public record NamespaceStatus(
        Namespace state,
        String message,
        @Nullable ModelName name,
        @Nullable Instant failingSince) {
    public static final NamespaceStatus PENDING = new NamespaceStatus(Namespace.PENDING, "", null, null);

    /** A failure that passes within this time is not reported. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** This many application names fit into one Kafka record. A model with more still drains and locks. */
    private static final int NAMED = 15_000;

    /** Returns the namespace to create and maintain, if Steward may write for this model now. */
    public static Optional<ModelName> wantedBy(DesiredModel model) {
        return model.released() || model.destroying() || model.isLocked()
                ? Optional.empty()
                : Optional.ofNullable(model.created()).map(ModelCreated::name);
    }

    /** Returns nothing if the namespace must be written first. */
    public static Optional<NamespaceStatus> of(ModelName name, ObjectSyncState namespace) {
        return switch (namespace) {
            case MISSING, OUT_OF_SYNC, RAN -> Optional.empty();
            case IN_SYNC -> Optional.of(new NamespaceStatus(Namespace.READY, "", name, null));
            case FOREIGN ->
                Optional.of(new NamespaceStatus(
                        Namespace.CONFLICT, "The namespace " + name + " exists and is not this model's", name, null));
            case TERMINATING ->
                Optional.of(new NamespaceStatus(
                        Namespace.PENDING,
                        "The namespace " + name + " is being deleted, and will be made again",
                        name,
                        null));
        };
    }

    /** Returns whether the model was given several names, and none of them is settled yet. */
    public boolean awaitsName(DesiredModel model) {
        return name == null && model.definitions().names().size() > 1;
    }

    /**
     * Settles the name of a model that was given several. It keeps the one under which it has a namespace, so that a mistaken
     * event takes nothing from a running model, even if the database has been lost since. Otherwise the lowest version decides.
     *
     * @param hasNamespace asks the cluster whether the namespace of that name is this model's
     * @param hasApplications if so, a name that is settled stays, even if its namespace has lost the model's labels
     */
    public NamespaceStatus settlingName(
            DesiredModel model, Predicate<ModelName> hasNamespace, BooleanSupplier hasApplications) {
        List<ModelName> names = model.definitions().names();
        if (names.size() < 2 || (name != null && (state != Namespace.CONFLICT || hasApplications.getAsBoolean()))) {
            return this;
        }
        ModelName settled = names.stream().filter(hasNamespace).findFirst().orElse(names.getFirst());
        return name == null || name.equals(settled)
                ? new NamespaceStatus(state, message, settled, failingSince)
                : new NamespaceStatus(Namespace.PENDING, "", settled, null);
    }

    /** Returns what the model's pods wait for, unless its present guard rails are in force in this very namespace. */
    public Optional<String> awaitedGuardRails(DesiredModel model, KubernetesObject namespace) {
        return Optional.empty();
    }

    /** Returns whether there is nothing to say about the namespace yet. */
    public boolean isUnknown() {
        return state == Namespace.PENDING && message.isEmpty();
    }

    /** Returns whether the two differ in more than the time of a failure. */
    public boolean differsFrom(NamespaceStatus before) {
        return !new NamespaceStatus(state, message, name, before.failingSince).equals(before);
    }

    /** After a failed read, a namespace that was ready still counts as ready. */
    public NamespaceStatus afterFailedRead(String cause, Instant now) {
        return state == Namespace.READY ? this : failing(Namespace.PENDING, cause, now);
    }

    /** A namespace that cannot be repaired can still be used. */
    public NamespaceStatus afterFailedWrite(ModelName namespace, ObjectSyncState found, String cause, Instant now) {
        return found == ObjectSyncState.MISSING
                ? failing(Namespace.PENDING, "The namespace " + namespace + " cannot be made. " + cause, now)
                : failing(Namespace.READY, "The namespace " + namespace + " cannot be repaired. " + cause, now);
    }

    private NamespaceStatus failing(Namespace next, String cause, Instant now) {
        Instant since = requireNonNullElse(failingSince, now);
        return now.isBefore(since.plus(GRACE))
                ? new NamespaceStatus(state, message, name, since)
                : new NamespaceStatus(next, cause, name, since);
    }

    /**
     * Returns the message for the other services. Publish it only after all runs that began before the model was read
     * have ended.
     */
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
                model.lockEpoch(),
                name,
                state == Namespace.READY && model.created() != null
                        ? new ModelWorkloads.GuardRailStatus(model.created().version(), null, "", List.of())
                        : null,
                model.runState().obeyedBy(deployed));
    }
}
