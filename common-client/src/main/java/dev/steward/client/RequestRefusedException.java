package dev.steward.client;

/** Reports that the client would not send a request, or that a service has made its event a dead letter. */
public final class RequestRefusedException extends RequestException {
    private static final long serialVersionUID = 1L;

    public RequestRefusedException(String message) {
        super(message);
    }
}
