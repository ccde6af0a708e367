package dev.steward.minion.secrets;

import dev.steward.juju.Password;
import dev.steward.minion.migration.rules.SecretTargetState;
import org.jspecify.annotations.Nullable;

/** What an agent's Secret holds for logging in. */
public record AgentCredentials(
        SecretTargetState controller, @Nullable Password password) {}
