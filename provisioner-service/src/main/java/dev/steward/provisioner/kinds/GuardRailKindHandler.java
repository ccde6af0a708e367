package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;
import java.util.Optional;

/** A kind that the model's guard rails use too. Their names are reserved, so that no application takes one first. */
abstract class GuardRailKindHandler extends KindHandler {
    private static final String PREFIX = "steward-";

    GuardRailKindHandler(ResourceType type, ApplyOrder order) {
        super(type, order);
    }

    @Override
    public final Optional<String> reservedBecause(String name) {
        return name.startsWith(PREFIX)
                ? Optional.of("names that begin with " + PREFIX + " are kept for the model's guard rails")
                : Optional.empty();
    }
}
