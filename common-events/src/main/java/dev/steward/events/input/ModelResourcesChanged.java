package dev.steward.events.input;

import dev.steward.events.EventLimits;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.Require;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.util.List;

/**
 * The resources that the model holds outside Kubernetes have changed.
 *
 * @param version The highest version in the model's resources lane wins.
 * @param resources Everything outside Kubernetes that must be removed before the model can be. Duplicates are dropped.
 */
public record ModelResourcesChanged(ModelUuid modelUuid, long version, List<Resource> resources) implements ModelEvent {
    public ModelResourcesChanged {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        resources = ImmutableCopy.list(resources);
        Require.atMost("resources", resources, EventLimits.RESOURCES);
        for (int i = 0; i < resources.size(); i++) {
            Require.name("resources[" + i + "].kind", resources.get(i).kind());
            Require.name("resources[" + i + "].name", resources.get(i).name());
        }
        resources = ImmutableCopy.distinct(resources);
    }
}
