package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;

final class RoleBindingKind extends BindingKind {
    RoleBindingKind() {
        super(ResourceType.ROLE_BINDING);
    }

    @Override
    public boolean needsTrust() {
        return true;
    }
}
