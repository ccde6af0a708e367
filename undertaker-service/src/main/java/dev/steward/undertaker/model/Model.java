package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDefinitions;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelName;
import dev.steward.events.version.ModelController;
import dev.steward.events.version.VersionRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The highest message of each lane about a model. The same messages give the same value in any order.
 *
 * @param created the one of the {@code definitions} that is in effect
 * @param expired the version of a {@code resources-changed} that was dropped as its model did not come, or 0
 */
public record Model(
        @Nullable ModelCreated created,
        @Nullable ModelDying dying,
        @Nullable ModelResourcesChanged resources,
        @Nullable ModelReleased released,
        @Nullable ModelLock lock,
        @Nullable ModelWorkloads workloads,
        long expired,
        ModelDefinitions definitions) {
    public static final Model UNKNOWN = new Model(null, null, null, null, null, null, 0, ModelDefinitions.NONE);

    public Model {
        definitions = ModelDefinitions.ofStored(definitions, created);
    }

    public Model with(Message message) {
        return new Model(
                        created,
                        message instanceof ModelDying next ? VersionRules.highest(dying, next) : dying,
                        message instanceof ModelResourcesChanged next && next.version() > expired
                                ? VersionRules.highest(resources, next)
                                : resources,
                        message instanceof ModelReleased next ? VersionRules.highest(released, next) : released,
                        message instanceof ModelLock next ? VersionRules.latest(lock, next) : lock,
                        message instanceof ModelWorkloads next ? VersionRules.latest(workloads, next) : workloads,
                        expired,
                        message instanceof ModelCreated next
                                ? VersionRules.definitions(definitions, next)
                                : definitions)
                .seenIn(null);
    }

    /**
     * Returns the model with the definition that names its namespace. The provisioner's word on that comes first.
     *
     * @param namespace where the undertaker itself has found the model, if it has
     */
    public Model seenIn(@Nullable ModelName namespace) {
        ModelName home = kept().orElse(namespace);
        return new Model(definitions.standing(home), dying, resources, released, lock, workloads, expired, definitions);
    }

    /** The other lanes are small, and are what keeps a replay from reviving the model. */
    public Model expiring() {
        return created == null && resources != null && !resources.resources().isEmpty()
                ? new Model(null, dying, null, released, lock, workloads, resources.version(), definitions)
                : this;
    }

    /** Whether another service may be waiting for the undertaker's word. */
    boolean isAwaited() {
        return dying != null || lock != null;
    }

    /** Only for a model whose {@code created} has arrived. */
    public ModelName name() {
        return requireNonNull(created).name();
    }

    public Optional<ControllerUuid> controller() {
        return Optional.ofNullable(ModelController.of(created, lock == null ? null : lock.move()))
                .map(Controller::uuid);
    }

    /** The controller whose models this one must outlast. */
    public Optional<ControllerUuid> hosts() {
        return isSystem() && dying != null ? controller() : Optional.empty();
    }

    /** Whether what was decided for the earlier state may no longer be carried out. */
    public boolean overrules(Model earlier) {
        return released != null || lockEpoch() != earlier.lockEpoch() || !Objects.equals(dying, earlier.dying);
    }

    /**
     * Whether a write for the earlier state is no longer worth waiting for. A lock or a release waits for it, or it could
     * take effect after they were acknowledged.
     */
    public boolean cutsShort(Model earlier) {
        return overrules(earlier) && released == null && lockEpoch() == 0;
    }

    /** Returns the names to look under, its own first. A destroy tries all that the model was ever given. */
    List<String> namespaces() {
        Stream<ModelName> others = dying == null && kept().isPresent() ? Stream.empty() : definitions.names().stream();
        return Stream.concat(Stream.of(name()), others)
                .map(ModelName::value)
                .distinct()
                .toList();
    }

    private Optional<ModelName> kept() {
        return Optional.ofNullable(workloads).map(ModelWorkloads::name);
    }

    boolean isSystem() {
        return created != null && created.isSystem();
    }

    /** 0 unless locked. */
    long lockEpoch() {
        return lock != null && lock.locked() ? lock.epoch() : 0;
    }

    boolean namespaceIs(ModelWorkloads.Namespace state) {
        return workloads != null && workloads.namespace() == state;
    }

    Map<String, Long> observed() {
        var lanes = new HashMap<>(Map.of(
                "created", VersionRules.version(created),
                "dying", VersionRules.version(dying),
                "resources", Math.max(expired, VersionRules.version(resources)),
                "released", VersionRules.version(released)));
        lanes.values().removeIf(version -> version == 0);
        return lanes;
    }
}
