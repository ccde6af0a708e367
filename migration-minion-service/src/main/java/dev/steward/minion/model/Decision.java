package dev.steward.minion.model;

import dev.steward.events.Statement;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import java.util.List;

/** What a round does next. The first two bring new {@link Findings}, with which it decides again. */
public sealed interface Decision {
    record ReadSecrets(ModelName namespace) implements Decision {}

    record LogIn(Controller target, List<AgentTag> agents) implements Decision {}

    /** Ends the round. */
    record Tell(Progress progress, List<Statement> statements, Next next) implements Decision {}

    /** When the next round is due, unless a message comes first. */
    enum Next {
        NEVER,
        AT_ONCE,
        SOON,
        AFTER_BACKOFF
    }
}
