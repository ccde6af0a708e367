package dev.steward.cli;

import dev.steward.client.ChangeRequestException;
import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.client.ChangeRequestSupersededException;

/** Ends a command early with an exit status and a message, which is printed as plain text. */
public final class CliException extends RuntimeException {
    public static final int REFUSED = 1;
    public static final int FAILED = 3;
    public static final int TIMED_OUT = 4;
    private static final long serialVersionUID = 1L;

    private final int status;

    public CliException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Returns the exception for a command that sent nothing, or whose event was not valid. */
    public static CliException refused(String message) {
        return new CliException(REFUSED, message);
    }

    /** Returns the library's exception with the exit status that belongs to it. */
    public static CliException of(ChangeRequestException cause) {
        int status = switch (cause) {
            case ChangeRequestRefusedException _ -> REFUSED;
            case ChangeRequestSupersededException _ -> FAILED;
        };
        return new CliException(status, String.valueOf(cause.getMessage()));
    }

    public int status() {
        return status;
    }
}
