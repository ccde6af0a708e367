package dev.steward.client;

/** Reports that an event from another sender has won over a request. */
public final class RequestOvertakenException extends RequestException {
    private static final long serialVersionUID = 1L;

    public RequestOvertakenException(String message) {
        super(message);
    }
}
