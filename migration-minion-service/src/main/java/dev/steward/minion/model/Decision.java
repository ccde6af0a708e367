package dev.steward.minion.model;

import dev.steward.events.StateMessage;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a round does next. The first two bring new {@link Findings}, with which it decides again. */
public sealed interface Decision {
    /**
     * To compare them with the controller that the model has now.
     *
     * @param only the agents whose Secrets are needed, or none for all
     */
    record ReadSecrets(List<ModelName> namespaces, @Nullable Controller expected, List<AgentTag> only)
            implements Decision {}

    record LogIn(Controller target, List<AgentTag> agents) implements Decision {}

    /** Ends the round. */
    record Tell(Progress progress, List<StateMessage> statements, Next next) implements Decision {}

    /** When the next round is due, unless a message comes first. */
    enum Next {
        NEVER,
        AT_ONCE,
        SOON,
        AFTER_BACKOFF
    }
}
