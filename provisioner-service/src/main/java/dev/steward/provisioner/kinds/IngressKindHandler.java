package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.stream.Stream;

final class IngressKindHandler extends KindHandler {
    IngressKindHandler() {
        super(new ResourceType("networking.k8s.io/v1", "Ingress"), ApplyOrder.OTHER);
    }

    @Override
    public Stream<String> externalAddresses(KubernetesObject live) {
        return loadBalancerAddresses(live);
    }
}
