package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;

final class LimitRangeKindHandler extends GuardRailKindHandler {
    LimitRangeKindHandler() {
        super(new ResourceType("v1", "LimitRange"), ApplyOrder.OTHER);
    }
}
