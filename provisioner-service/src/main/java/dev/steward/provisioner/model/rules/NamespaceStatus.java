package dev.steward.provisioner.model.rules;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.Namespace;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import dev.steward.provisioner.model.rules.GuardRailState.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * @param takedownBegun the model was retired without an undertaker, and its time has come; this is final
 */
public record NamespaceStatus(
        Namespace state,
        String message,
        @Nullable ModelName name,
        @Nullable Instant failingSince,
        GuardRailState guardRails,
        boolean takedownBegun) {
    public static final NamespaceStatus PENDING =
            new NamespaceStatus(Namespace.PENDING, "", null, null, GuardRailState.NONE, false);

    /** A failure that passes within this time is not reported. */
    static final Duration GRACE = Duration.ofSeconds(5);

    private static final String FOREIGN = "exists and is not this model's";

    /** This many application names fit into one Kafka record. A model with more still drains and locks. */
    private static final int NAMED = 15_000;

    public NamespaceStatus {
        guardRails = requireNonNullElse(guardRails, GuardRailState.NONE);
    }

    /** Returns the namespace to observe, if the model is alive and in the one cluster that Steward has. */
    public static Optional<ModelName> watchedFor(DesiredModel model) {
        return Optional.ofNullable(model.created())
                .filter(created -> !model.released() && !model.destroying() && isInDefaultCluster(created))
                .map(ModelCreated::name);
    }

    /** Returns the namespace to create and maintain, which a locked model does not have. */
    public static Optional<ModelName> wantedBy(DesiredModel model) {
        return watchedFor(model).filter(_ -> !model.isLocked());
    }

    /** Returns the status of a namespace that is left as it was found. */
    NamespaceStatus found(ModelName settled, ObjectSyncState namespace) {
        return switch (namespace) {
            case IN_SYNC, OUT_OF_SYNC, RAN ->
                with(Namespace.READY, "", settled, null)
                        .with(guardRails.stage() == Stage.NEW ? guardRails.at(Stage.SET_UP) : guardRails);
            case FOREIGN -> unusable(Namespace.CONFLICT, settled, FOREIGN);
            case TERMINATING -> unusable(Namespace.PENDING, settled, "is being deleted, and will be made again");
            case MISSING ->
                unusable(Namespace.PENDING, settled, "is missing, and will be made once the model runs again");
        };
    }

    /** Returns the status of a namespace that is someone else's, with a sentence on why it is not adopted. */
    public NamespaceStatus taken(ModelName settled, String detail) {
        return unusable(Namespace.CONFLICT, settled, FOREIGN + ". " + detail);
    }

    /** A model that made this namespace would supply the Secrets that all others copy. */
    public NamespaceStatus reservedAsSecretSource(ModelName settled) {
        return unusable(Namespace.CONFLICT, settled, "is reserved by " + GuardRailSettings.SOURCE_SETTING);
    }

    private NamespaceStatus unusable(Namespace next, ModelName settled, String why) {
        String sentence = "The namespace " + settled + " " + why;
        Reason reason = next == Namespace.CONFLICT ? Reason.NAME_TAKEN : Reason.GUARD_RAILS_PENDING;
        return with(next, sentence, settled, null).with(guardRails.withoutNamespace(reason, sentence));
    }

    /** Returns the status from which a run for the model's present {@code created} event starts. */
    public NamespaceStatus following(DesiredModel model) {
        return watchedFor(model).isEmpty()
                ? this
                : with(guardRails.with(
                        guardRails.history().forVersion(EventVersionPrecedence.version(model.created()))));
    }

    public NamespaceStatus with(GuardRailState next) {
        return new NamespaceStatus(state, message, name, failingSince, next, takedownBegun);
    }

    public NamespaceStatus beginningTakedown() {
        return new NamespaceStatus(state, message, name, failingSince, guardRails, true);
    }

    private NamespaceStatus with(Namespace next, String text, @Nullable ModelName settled, @Nullable Instant since) {
        return new NamespaceStatus(next, text, settled, since, guardRails, takedownBegun);
    }

    /** Returns whether the model was given several names, and none of them is settled yet. */
    public boolean awaitsName(DesiredModel model) {
        return name == null && model.definitions().names().size() > 1 && !prefersOtherCluster(model);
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
        List<ModelName> names = model.definitions()
                .events()
                .filter(NamespaceStatus::isInDefaultCluster)
                .map(ModelCreated::name)
                .distinct()
                .toList();
        boolean isAmbiguous = model.definitions().names().size() > 1 || prefersOtherCluster(model);
        if (!isAmbiguous || (name != null && (state != Namespace.CONFLICT || hasApplications.getAsBoolean()))) {
            return this;
        }
        ModelName settled = names.stream()
                .filter(hasNamespace)
                .findFirst()
                .orElseGet(() -> prefersOtherCluster(model) ? null : names.getFirst());
        return name == null || name.equals(settled)
                ? with(state, message, settled, failingSince)
                : with(Namespace.PENDING, "", settled, null);
    }

    private static boolean prefersOtherCluster(DesiredModel model) {
        ModelCreated preferred = model.definitions().inEffect(null);
        return preferred != null && !isInDefaultCluster(preferred);
    }

    private static boolean isInDefaultCluster(ModelCreated created) {
        return created.clusterOrDefault().equals(ClusterName.DEFAULT);
    }

    /** Returns what the model's pods wait for, unless its present guard rails are in force in this very namespace. */
    public Optional<String> awaitedGuardRails(DesiredModel model, KubernetesObject namespace) {
        return guardRails.awaitedIn(model, namespace);
    }

    /** Returns whether the model's run has yet to say how the namespace and its present guard rails stand. */
    public boolean awaitsRun(DesiredModel model) {
        return wantedBy(model).isPresent() && (isUnknown() || !guardRails.hasAssessed(model));
    }

    /** Returns whether the last run found the name free, so that the create needs no further read. */
    boolean isAboutToCreate() {
        return guardRails.stage() == Stage.SETTING_UP && isUnknown() && failingSince == null;
    }

    private boolean isUnknown() {
        return state == Namespace.PENDING && message.isEmpty();
    }

    /** Returns whether the two differ in something that the model's applications read. */
    public boolean differsFrom(NamespaceStatus before) {
        return state != before.state
                || !message.equals(before.message)
                || !Objects.equals(name, before.name)
                || !Objects.equals(guardRails.assessment(), before.guardRails.assessment());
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
        return now.isBefore(since.plus(GRACE)) ? with(state, message, name, since) : with(next, cause, name, since);
    }

    /**
     * Returns the message for the other services. Publish it only after all runs that began before the model was read
     * have ended.
     */
    public ModelWorkloads statement(
            ModelUuid uuid, DesiredModel model, List<DeployedApplication> deployed, List<String> stillRunning) {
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
                guardRails.status(),
                model.runState().answer(stillRunning));
    }
}
