package dev.steward.minion.model;

import dev.steward.events.value.Controller;

/** The result of one agent's login to the target. */
public sealed interface Login {
    /** At the target or, if that redirected the login, at another controller. */
    record Passed(Controller reached) implements Login {}

    record Failed(Result result, String reason, String message) implements Login {}

    enum Result {
        /** The target asks for another try, which is never a failure. */
        BUSY,
        /** It may well work later. */
        SETBACK,
        /** It will not work as long as the target stays as it is. */
        REJECTED
    }
}
