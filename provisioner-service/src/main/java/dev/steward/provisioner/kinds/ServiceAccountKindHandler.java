package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.Optional;
import java.util.stream.Stream;

final class ServiceAccountKindHandler extends KindHandler {
    ServiceAccountKindHandler() {
        super(ResourceType.SERVICE_ACCOUNT, ApplyOrder.ACCOUNT);
    }

    @Override
    public Optional<String> reservedBecause(String name) {
        return name.equals("default")
                ? Optional.of("it is the service account of every pod that names none")
                : Optional.empty();
    }

    @Override
    public Stream<SecretOrConfigMapReference> references(KubernetesObject object) {
        return SecretOrConfigMapReference.pullSecrets(object.at());
    }
}
