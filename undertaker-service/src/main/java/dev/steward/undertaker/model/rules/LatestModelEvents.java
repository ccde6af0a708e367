package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelName;
import dev.steward.events.version.DestroyEventPrecedence;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.events.version.ModelCreatedVariants;
import dev.steward.events.version.ModelJujuControllerResolver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest message of each type about a model, as stored in the {@code wanted} column. The same messages give the
 * same value in any order.
 *
 * @param created the one of the {@code definitions} that is in effect
 * @param dying the highest {@code dying} event, even if {@code restored} is higher
 * @param expired the version of a {@code resources-changed} that was dropped because its model never came, or 0
 * @param acceptance null until the undertaker has read its own acceptance of the destroy from Kafka
 */
public record LatestModelEvents(
        @Nullable ModelCreated created,
        @Nullable ModelDying dying,
        @Nullable ModelResourcesChanged resources,
        @Nullable ModelReleased released,
        @Nullable ModelMigrationLock lock,
        @Nullable ModelWorkloads workloads,
        long expired,
        ModelCreatedVariants definitions,
        @Nullable ModelStateChanged stateChanged,
        @Nullable ModelRestored restored,
        @Nullable PublishedAcceptance acceptance) {
    public static final LatestModelEvents UNKNOWN =
            new LatestModelEvents(null, null, null, null, null, null, 0, ModelCreatedVariants.NONE, null, null, null);

    public LatestModelEvents {
        definitions = ModelCreatedVariants.ofStored(definitions, created);
    }

    public LatestModelEvents with(Message message) {
        return new LatestModelEvents(
                        created,
                        message instanceof ModelDying next ? EventVersionPrecedence.highest(dying, next) : dying,
                        message instanceof ModelResourcesChanged next && next.version() > expired
                                ? EventVersionPrecedence.highest(resources, next)
                                : resources,
                        message instanceof ModelReleased next
                                ? EventVersionPrecedence.highest(released, next)
                                : released,
                        message instanceof ModelMigrationLock next ? EventVersionPrecedence.latest(lock, next) : lock,
                        message instanceof ModelWorkloads next
                                ? EventVersionPrecedence.latest(workloads, next)
                                : workloads,
                        expired,
                        message instanceof ModelCreated next
                                ? EventVersionPrecedence.addDefinition(definitions, next)
                                : definitions,
                        message instanceof ModelStateChanged next
                                ? EventVersionPrecedence.highest(stateChanged, next)
                                : stateChanged,
                        message instanceof ModelRestored next
                                ? EventVersionPrecedence.highest(restored, next)
                                : restored,
                        message instanceof ModelDestroyState next
                                ? PublishedAcceptance.merge(acceptance, next)
                                : acceptance)
                .withDefinitionFor(null);
    }

    /**
     * Returns the events with the {@code created} that names the model's namespace. If the provisioner has named the
     * namespace, that name counts.
     *
     * @param namespace where the undertaker itself has found the model, if it has
     */
    public LatestModelEvents withDefinitionFor(@Nullable ModelName namespace) {
        ModelName name = provisionedName().orElse(namespace);
        return copyWith(definitions.inEffect(name), resources, expired);
    }

    /**
     * Drops the list of resources if the model has not been created. The other messages stay, because they are small
     * and keep a replay from reviving the model.
     */
    public LatestModelEvents withoutExpired() {
        return created == null && resources != null && !resources.resources().isEmpty()
                ? copyWith(null, null, resources.version())
                : this;
    }

    private LatestModelEvents copyWith(
            @Nullable ModelCreated inEffect, @Nullable ModelResourcesChanged outside, long expiredVersion) {
        return new LatestModelEvents(
                inEffect,
                dying,
                outside,
                released,
                lock,
                workloads,
                expiredVersion,
                definitions,
                stateChanged,
                restored,
                acceptance);
    }

    /** Returns the model's name. Its {@code created} must have arrived. */
    public ModelName name() {
        return requireNonNull(created).name();
    }

    public Optional<ControllerUuid> controller() {
        return Optional.ofNullable(ModelJujuControllerResolver.of(created, lock == null ? null : lock.move()))
                .map(Controller::uuid);
    }

    /** Returns the controller whose models this one must wait for, if it is a dying system model. */
    public Optional<ControllerUuid> hostedController() {
        return isSystem() && dying != null ? controller() : Optional.empty();
    }

    /** Returns whether a plan that was made for the earlier events may no longer be carried out. */
    public boolean overrules(LatestModelEvents earlier) {
        return released != null
                || lockEpoch() != earlier.lockEpoch()
                || !Objects.equals(dying, earlier.dying)
                || (earlier.acceptance == null && !Objects.equals(restored, earlier.restored));
    }

    /**
     * Returns whether a write in flight for the earlier events should be given up. A lock or a release waits for the
     * write instead, or it could take effect after they were acknowledged.
     */
    public boolean cancelsWriteFor(LatestModelEvents earlier) {
        return overrules(earlier) && released == null && !isLocked();
    }

    /**
     * Returns the names to look under, the model's own first. A destroy tries every name that the model was ever given.
     */
    List<String> namespaces() {
        boolean isLiving = requestedDestroy() == null && acceptance == null;
        Stream<ModelName> others =
                isLiving && provisionedName().isPresent() ? Stream.empty() : definitions.names().stream();
        return Stream.concat(Stream.of(name()), others)
                .map(ModelName::value)
                .distinct()
                .toList();
    }

    private Optional<ModelName> provisionedName() {
        return Optional.ofNullable(workloads).map(ModelWorkloads::name);
    }

    /** Returns the {@code dying} event, unless {@code restored} outranks it. */
    @Nullable
    ModelDying requestedDestroy() {
        return DestroyEventPrecedence.requested(dying, restored);
    }

    boolean isRestoredTooLate() {
        return acceptance != null && restored != null && requestedDestroy() == null;
    }

    /** Only the default cluster exists. */
    boolean isInKnownCluster() {
        return created == null || created.clusterOrDefault().equals(ClusterName.DEFAULT);
    }

    boolean isSystem() {
        return created != null && created.isSystem();
    }

    /** Returns the epoch of the migration lock, or 0 if the model is not locked. */
    long lockEpoch() {
        return lock != null && lock.locked() ? lock.epoch() : 0;
    }

    boolean isLocked() {
        return lockEpoch() != 0;
    }

    boolean namespaceIs(ModelWorkloads.Namespace state) {
        return workloads != null && workloads.namespace() == state;
    }

    Map<String, Long> versions() {
        var versions = new HashMap<>(Map.of(
                "created", EventVersionPrecedence.version(created),
                "state", EventVersionPrecedence.version(stateChanged),
                "dying", Math.max(EventVersionPrecedence.version(dying), EventVersionPrecedence.version(restored)),
                "resources", Math.max(expired, EventVersionPrecedence.version(resources)),
                "released", EventVersionPrecedence.version(released)));
        versions.values().removeIf(version -> version == 0);
        return versions;
    }
}
