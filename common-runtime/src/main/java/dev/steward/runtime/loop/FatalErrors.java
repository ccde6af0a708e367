package dev.steward.runtime.loop;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/**
 * Ends the process after an error that a retry cannot fix. It halts without a shutdown, because Steward is safe to kill
 * at any point.
 */
public final class FatalErrors {
    private static final Logger log = LoggerFactory.getLogger(FatalErrors.class);

    /** A chain of causes may contain a cycle. */
    private static final int MAX_CAUSES = 32;

    /** Printing this line allocates no memory, unlike logging. */
    private static final byte[] OUT_OF_MEMORY_LINE =
            "Fatal error; the process is out of memory and ends\n".getBytes(US_ASCII);

    /** Sees an {@link OutOfMemoryError} that a library catches on its own thread and only logs. */
    private static final class LoggedErrorFilter extends TurboFilter {
        @Override
        public FilterReply decide(
                @Nullable Marker marker,
                ch.qos.logback.classic.Logger logger,
                Level level,
                @Nullable String format,
                Object @Nullable [] arguments,
                @Nullable Throwable thrown) {
            Throwable failure = arguments != null
                            && arguments.length > 0
                            && arguments[arguments.length - 1] instanceof Throwable last
                    ? last
                    : thrown;
            if (failure != null && isOutOfMemory(failure) && !logger.getName().equals(log.getName())) {
                halt(failure);
            }
            return FilterReply.NEUTRAL;
        }
    }

    private FatalErrors() {}

    /**
     * Makes a fatal error on any thread end the process, including the threads of libraries. This covers a JVM that was
     * started without {@code -XX:+ExitOnOutOfMemoryError}.
     */
    public static void watchAllThreads() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            haltIfFatal(failure);
            log.error("The thread {} has failed", thread.getName(), failure);
        });
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context
                && context.getTurboFilterList().stream().noneMatch(LoggedErrorFilter.class::isInstance)) {
            var filter = new LoggedErrorFilter();
            filter.start();
            context.addTurboFilter(filter);
        }
    }

    /** Halts the process if the JVM is out of memory or broken, or a class cannot be linked. */
    public static void haltIfFatal(Throwable failure) {
        if ((failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError))
                || failure instanceof LinkageError
                || isOutOfMemory(failure)) {
            halt(failure);
        }
    }

    private static boolean isOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    private static void halt(Throwable failure) {
        try {
            log.error("Fatal error; the process ends", failure);
        } catch (OutOfMemoryError _) {
            System.err.write(OUT_OF_MEMORY_LINE, 0, OUT_OF_MEMORY_LINE.length);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
