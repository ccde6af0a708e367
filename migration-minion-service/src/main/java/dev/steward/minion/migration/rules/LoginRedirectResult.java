package dev.steward.minion.migration.rules;

import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Where logins to a migration's target end up.
 *
 * @param redirectedTo null if the target takes the logins itself, or if no login has passed
 */
public record LoginRedirectResult(
        ControllerUuid target, @Nullable Controller redirectedTo) {
    static LoginRedirectResult of(Controller target, Collection<AgentLoginResult> logins) {
        for (AgentLoginResult login : logins) {
            if (login instanceof AgentLoginResult.Passed(Controller reached)) {
                return new LoginRedirectResult(target.uuid(), reached.equals(target) ? null : reached);
            }
        }
        return new LoginRedirectResult(target.uuid(), null);
    }
}
