package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;

final class ResourceQuotaKindHandler extends GuardRailKindHandler {
    ResourceQuotaKindHandler() {
        super(new ResourceType("v1", "ResourceQuota"), ApplyOrder.OTHER);
    }
}
