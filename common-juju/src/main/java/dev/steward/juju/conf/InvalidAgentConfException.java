package dev.steward.juju.conf;

import java.io.IOException;

/** Says what is wrong with an agent's files. It never quotes a password. */
public final class InvalidAgentConfException extends IOException {
    private static final long serialVersionUID = 1L;

    public InvalidAgentConfException(String message) {
        super(message);
    }
}
