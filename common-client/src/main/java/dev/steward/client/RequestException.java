package dev.steward.client;

/** Reports that a request will not have its effect. The message is written for the user. */
public abstract sealed class RequestException extends RuntimeException
        permits RequestRefusedException, RequestOvertakenException {
    private static final long serialVersionUID = 1L;

    RequestException(String message) {
        super(message);
    }
}
