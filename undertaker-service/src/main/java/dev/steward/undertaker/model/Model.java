package dev.steward.undertaker.model;

import dev.steward.events.Message;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ModelName;
import dev.steward.runtime.lane.Lanes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The highest message of each lane about a model. The same messages give the same value in any order. */
public record Model(
        @Nullable ModelCreated created,
        @Nullable ModelDying dying,
        @Nullable ModelResourcesChanged resources,
        @Nullable ModelReleased released,
        @Nullable ModelLock lock,
        @Nullable ModelWorkloads workloads) {
    public static final Model UNKNOWN = new Model(null, null, null, null, null, null);

    public Model with(Message message) {
        return new Model(
                message instanceof ModelCreated next ? Lanes.definition(created, next) : created,
                message instanceof ModelDying next ? Lanes.highest(dying, next) : dying,
                message instanceof ModelResourcesChanged next ? Lanes.highest(resources, next) : resources,
                message instanceof ModelReleased next ? Lanes.highest(released, next) : released,
                message instanceof ModelLock next ? Lanes.latest(lock, next) : lock,
                message instanceof ModelWorkloads next ? Lanes.latest(workloads, next) : workloads);
    }

    /** The namespace to look at, unless the model is unknown or no longer Steward's. */
    public Optional<ModelName> namespace() {
        return released == null ? Optional.ofNullable(created).map(ModelCreated::name) : Optional.empty();
    }

    /** 0 unless locked. */
    long lockEpoch() {
        return lock != null && lock.locked() ? lock.epoch() : 0;
    }

    Map<String, Long> observed() {
        var lanes = new HashMap<>(Map.of(
                "created", Lanes.version(created),
                "dying", Lanes.version(dying),
                "resources", Lanes.version(resources),
                "released", Lanes.version(released)));
        lanes.values().removeIf(version -> version == 0);
        return lanes;
    }
}
