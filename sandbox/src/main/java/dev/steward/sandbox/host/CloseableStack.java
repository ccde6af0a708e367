package dev.steward.sandbox.host;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Closes resources in reverse order of addition, each once. A failure is logged, and the other resources are still
 * closed.
 */
public final class CloseableStack implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CloseableStack.class);

    private final Deque<AutoCloseable> open = new ConcurrentLinkedDeque<>();

    /** Runs {@code build} with a new stack. If it throws, the resources that it has added are closed. */
    public static <T> T closeOnFailure(Function<CloseableStack, T> build) {
        var resources = new CloseableStack();
        try {
            return build.apply(resources);
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    public void add(AutoCloseable resource) {
        open.push(resource);
    }

    @Override
    public synchronized void close() {
        boolean interrupted = Thread.interrupted();
        for (AutoCloseable resource = open.poll(); resource != null; resource = open.poll()) {
            try {
                resource.close();
            } catch (Exception e) {
                LOG.warn("Could not stop cleanly", e);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
