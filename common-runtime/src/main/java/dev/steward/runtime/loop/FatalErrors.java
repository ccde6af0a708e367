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

/** Ends the process after an error that trying again cannot mend. Steward may be killed at any point, so it just halts. */
public final class FatalErrors {
    private static final Logger log = LoggerFactory.getLogger(FatalErrors.class);

    /** A chain of causes may be a circle. */
    private static final int MOST_CAUSES = 32;

    /** This line needs no memory, as logging does. */
    private static final byte[] LAST_RESORT = "Fatal error; the process is out of memory and ends\n".getBytes(US_ASCII);

    /** A library that catches everything on its own thread, and goes on, still logs what it caught. */
    private static final class LoggedErrors extends TurboFilter {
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
                end(failure);
            }
            return FilterReply.NEUTRAL;
        }
    }

    private FatalErrors() {}

    /**
     * Watches the threads that Steward's own code does not run, for a JVM that was started without
     * {@code -XX:+ExitOnOutOfMemoryError}.
     */
    public static void watchAllThreads() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            endIfSo(failure);
            log.error("The thread {} has failed", thread.getName(), failure);
        });
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context
                && context.getTurboFilterList().stream().noneMatch(LoggedErrors.class::isInstance)) {
            var filter = new LoggedErrors();
            filter.start();
            context.addTurboFilter(filter);
        }
    }

    /** Returns unless the JVM is out of memory or broken, or the program's classes are. */
    public static void endIfSo(Throwable failure) {
        if ((failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError))
                || failure instanceof LinkageError
                || isOutOfMemory(failure)) {
            end(failure);
        }
    }

    private static boolean isOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int i = 0; cause != null && i < MOST_CAUSES; i++, cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    private static void end(Throwable failure) {
        try {
            log.error("Fatal error; the process ends", failure);
        } catch (OutOfMemoryError _) {
            System.err.write(LAST_RESORT, 0, LAST_RESORT.length);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
