package dev.steward.client;

/** Reports that a request will not have its effect. The message is written for the user. */
public abstract sealed class ChangeRequestException extends RuntimeException
        permits ChangeRequestRefusedException, ChangeRequestSupersededException {
    private static final long serialVersionUID = 1L;

    ChangeRequestException(String message) {
        super(message);
    }
}
