package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.ModelNetwork;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has set for all models' guard rails.
 *
 * @param defaultNetwork applies to a model that states no {@code network}
 * @param secretSource the namespace from which Secrets are copied, if there is one
 */
public record GuardRailSettings(
        ModelNetwork defaultNetwork, @Nullable String secretSource) {
    static final String SOURCE_SETTING = "steward.provisioner.secret-source";
}
