package dev.steward.minion.model;

import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Where logins to a migration's target end up.
 *
 * @param redirectedTo nothing if the target takes them itself, or could not be asked
 */
public record Route(ControllerUuid target, @Nullable Controller redirectedTo) {
    static Route of(Controller target, Collection<Login> logins) {
        for (Login login : logins) {
            if (login instanceof Login.Passed(Controller reached)) {
                return new Route(target.uuid(), reached.equals(target) ? null : reached);
            }
        }
        return new Route(target.uuid(), null);
    }
}
