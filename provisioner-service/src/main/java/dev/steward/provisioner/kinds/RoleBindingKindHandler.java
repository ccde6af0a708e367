package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;

final class RoleBindingKindHandler extends BindingKindHandler {
    RoleBindingKindHandler() {
        super(ResourceType.ROLE_BINDING);
    }

    @Override
    public boolean needsTrust() {
        return true;
    }
}
