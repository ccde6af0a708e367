package dev.steward.client;

/** Reports that the client would not send a request, or that a service has made its event a dead letter. */
public final class ChangeRequestRefusedException extends ChangeRequestException {
    private static final long serialVersionUID = 1L;

    public ChangeRequestRefusedException(String message) {
        super(message);
    }
}
