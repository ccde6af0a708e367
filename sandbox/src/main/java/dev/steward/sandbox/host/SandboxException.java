package dev.steward.sandbox.host;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;

/** A failure whose message is written for the person who runs the sandbox. */
public final class SandboxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SandboxException(String message) {
        super(message);
    }

    public SandboxException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Returns the exception for a failed file operation. Its message begins with "Could not" and the action. */
    public static SandboxException couldNot(String action, IOException cause) {
        if (cause instanceof ClosedByInterruptException || cause instanceof FileLockInterruptionException) {
            return interrupted(cause);
        }
        return new SandboxException(
                "Could not %s (%s: %s).".formatted(action, cause.getClass().getSimpleName(), cause.getMessage()),
                cause);
    }

    /** Returns the exception for an interrupted wait, and sets the thread's interrupt flag again. */
    public static SandboxException interrupted(Exception cause) {
        Thread.currentThread().interrupt();
        return new SandboxException("Interrupted.", cause);
    }
}
