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

    /** For a file operation that failed; {@code action} completes "Could not". */
    public static SandboxException couldNot(String action, IOException cause) {
        if (cause instanceof ClosedByInterruptException || cause instanceof FileLockInterruptionException) {
            return interrupted(cause);
        }
        return new SandboxException(
                "Could not %s (%s: %s).".formatted(action, cause.getClass().getSimpleName(), cause.getMessage()),
                cause);
    }

    /** For a wait that was interrupted. The thread stays interrupted. */
    public static SandboxException interrupted(Exception cause) {
        Thread.currentThread().interrupt();
        return new SandboxException("Interrupted.", cause);
    }
}
