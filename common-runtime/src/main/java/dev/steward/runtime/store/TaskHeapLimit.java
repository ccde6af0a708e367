package dev.steward.runtime.store;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * Limits the heap that one task may use for rows and for the work on them. A task is a run or a transaction of intake.
 * Code that loads rows first asks the current task's allowance.
 *
 * @param grants reserves this many more bytes, and returns false if there is no room
 */
public record TaskHeapLimit(LongPredicate grants) {
    public static final TaskHeapLimit ANY = new TaskHeapLimit(_ -> true);

    private static final ScopedValue<TaskHeapLimit> CURRENT = ScopedValue.newInstance();

    /** Says that the task must be tried again later, or in smaller parts. */
    public static final class ExceededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private ExceededException() {
            super("There is no room for these rows now", null, false, false);
        }
    }

    public static TaskHeapLimit upTo(long limit) {
        var taken = new AtomicLong();
        return new TaskHeapLimit(bytes -> taken.addAndGet(bytes) <= limit);
    }

    /** Throws {@link ExceededException} unless the current task may use this many more bytes. */
    static void take(long bytes) {
        if (!CURRENT.orElse(ANY).grants.test(bytes)) {
            throw new ExceededException();
        }
    }

    public void run(Runnable task) {
        ScopedValue.where(CURRENT, this).run(task);
    }
}
