package dev.steward.minion.model;

/** The result of one agent's login to the target. */
public record Login(Result result, String reason, String message) {
    public static final Login PASSED = new Login(Result.PASSED, "", "");

    public enum Result {
        PASSED,
        /** The target asks for another try, which is never a failure. */
        BUSY,
        /** It may well work later. */
        SETBACK,
        /** It will not work as long as the target stays as it is. */
        REJECTED
    }
}
