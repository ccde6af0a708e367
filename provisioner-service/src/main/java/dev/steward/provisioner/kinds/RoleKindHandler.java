package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.function.UnaryOperator;

final class RoleKindHandler extends KindHandler {
    private static final ResourceMatcher MATCHER =
            new ResourceMatcher(UnaryOperator.identity(), List.of(List.of("rules")));

    RoleKindHandler() {
        super(ResourceType.ROLE, ApplyOrder.ROLE);
    }

    @Override
    public ResourceMatcher matcher() {
        return MATCHER;
    }

    @Override
    public boolean needsTrust() {
        return true;
    }
}
