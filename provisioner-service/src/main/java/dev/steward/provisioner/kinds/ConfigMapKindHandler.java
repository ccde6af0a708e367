package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import java.util.Optional;

final class ConfigMapKindHandler extends KindHandler {
    ConfigMapKindHandler() {
        super(ResourceType.CONFIG_MAP, ApplyOrder.CONFIGURATION);
    }

    @Override
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        return live.at().isTrue("immutable")
                ? firstChanged(desired, live, "data", "binaryData").or(() -> firstDropped(desired, live))
                : Optional.empty();
    }

    @Override
    public Optional<String> reservedBecause(String name) {
        if (ResourceNames.isJobHistory(name)) {
            return Optional.of("Steward keeps the outcomes of an application's Jobs in such a ConfigMap");
        }
        return name.equals("kube-root-ca.crt")
                ? Optional.of("every pod of the model takes the API server's certificate from it")
                : Optional.empty();
    }
}
