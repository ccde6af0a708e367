package dev.steward.events.input;

import dev.steward.events.Limits;
import dev.steward.events.check.Copy;
import dev.steward.events.check.Require;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.util.List;

/**
 * What the model holds outside Kubernetes has changed.
 *
 * @param version Compared in the model's resources lane.
 * @param resources Everything outside Kubernetes that must go before the model can. Duplicates are dropped.
 */
public record ModelResourcesChanged(ModelUuid modelUuid, long version, List<Resource> resources) implements ModelEvent {
    public ModelResourcesChanged {
        Require.subject("modelUuid", modelUuid, version);
        resources = Copy.list(resources);
        Require.atMost("resources", resources, Limits.RESOURCES);
        for (int i = 0; i < resources.size(); i++) {
            Require.name("resources[" + i + "].kind", resources.get(i).kind());
            Require.name("resources[" + i + "].name", resources.get(i).name());
        }
        resources = Copy.distinct(resources);
    }
}
