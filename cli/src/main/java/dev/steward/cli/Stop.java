package dev.steward.cli;

/** Ends a command early, with a message for the user and an exit status. Each line of it is printed as plain text. */
public final class Stop extends RuntimeException {
    public static final int REFUSED = 1;
    public static final int FAILED = 3;
    public static final int TIMED_OUT = 4;
    private static final long serialVersionUID = 1L;

    private final int status;

    public Stop(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Nothing was sent, or what was sent is not valid. */
    public static Stop refused(String message) {
        return new Stop(REFUSED, message);
    }

    public int status() {
        return status;
    }
}
