package dev.steward.provisioner.application.rules;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.UnitDead;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.UnitName;
import dev.steward.provisioner.model.rules.DesiredModel;

/** Events for the rules' tests. */
final class SampleApplicationEvents {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final ApplicationName DB = new ApplicationName("db");
    static final DesiredModel ALIVE =
            DesiredModel.UNKNOWN.with(new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null), true);

    private SampleApplicationEvents() {}

    static ApplicationDesired desired(long version, Integer scale) {
        return desired(version, scale, "\"restartToken\": \"" + version + "\"");
    }

    static ApplicationDesired desired(long version, Integer scale, String fields) {
        String json = "{\"containers\": [{\"name\": \"db\", \"image\": \"db:1\"}], " + fields + "}";
        return new ApplicationDesired(MODEL, DB, version, scale, Json.read(json, Specification.class));
    }

    static ApplicationScaled scaled(long version, int scale) {
        return new ApplicationScaled(MODEL, DB, version, scale);
    }

    static ApplicationRemoved removed(long version, ApplicationStorage storage) {
        return new ApplicationRemoved(MODEL, DB, version, storage);
    }

    static LatestApplicationEvents after(ApplicationEvent... events) {
        LatestApplicationEvents application = LatestApplicationEvents.UNKNOWN;
        for (ApplicationEvent event : events) {
            application = application.with(event);
        }
        return application;
    }

    static UnitDead dead(int ordinal, long version, String podUid) {
        return new UnitDead(MODEL, UnitName.of(DB, ordinal), version, podUid);
    }
}
