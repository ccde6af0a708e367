package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.function.UnaryOperator;

/** A binding cannot change its role, and nobody else may add a subject to it. */
abstract class BindingKindHandler extends KindHandler {
    private static final ResourceMatcher MATCHER =
            new ResourceMatcher(UnaryOperator.identity(), List.of(List.of("subjects")));

    BindingKindHandler(ResourceType type) {
        super(type, ApplyOrder.BINDING);
    }

    @Override
    public ResourceMatcher matcher() {
        return MATCHER;
    }

    @Override
    public boolean needsReplacement(KubernetesObject desired, KubernetesObject live) {
        return firstChanged(desired, live, "roleRef.kind", "roleRef.name").isPresent();
    }
}
