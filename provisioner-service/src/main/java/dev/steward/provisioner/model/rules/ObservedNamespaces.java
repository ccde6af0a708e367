package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one run has found out about the namespaces that a model may have.
 *
 * @param cached the namespace of the model's name, if the cache is current and has it
 * @param fromServer the answer of the API server for each name that has been read
 * @param hasApplications whether any of the model's applications is deployed
 */
public record ObservedNamespaces(
        @Nullable KubernetesObject cached,
        boolean isCacheCurrent,
        Map<ModelName, Optional<KubernetesObject>> fromServer,
        boolean hasApplications) {

    public ObservedNamespaces with(ModelName name, Optional<KubernetesObject> namespace) {
        var all = new HashMap<>(fromServer);
        all.put(name, namespace);
        return new ObservedNamespaces(cached, isCacheCurrent, all, hasApplications);
    }

    public boolean hasRead(ModelName name) {
        return fromServer.containsKey(name);
    }

    Optional<KubernetesObject> live(ModelName name) {
        return fromServer.getOrDefault(name, Optional.empty());
    }
}
