package dev.steward.client;

/** Reports that an event from another sender has won over a request. */
public final class ChangeRequestSupersededException extends ChangeRequestException {
    private static final long serialVersionUID = 1L;

    public ChangeRequestSupersededException(String message) {
        super(message);
    }
}
