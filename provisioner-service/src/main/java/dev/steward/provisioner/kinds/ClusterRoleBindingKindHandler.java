package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;

/** Only the short form's {@code trust} makes one. It is cluster-scoped, so it can never be among the objects. */
final class ClusterRoleBindingKindHandler extends BindingKindHandler {
    ClusterRoleBindingKindHandler() {
        super(ResourceType.CLUSTER_ROLE_BINDING);
    }
}
