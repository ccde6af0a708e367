package dev.steward.runtime.store;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * The heap that a run, or a transaction of intake, may fill with rows and with what it makes of them. Whatever loads rows
 * asks the allowance of the task that it is part of.
 *
 * @param grants takes so many more bytes, if there is room
 */
public record MemoryAllowance(LongPredicate grants) {
    public static final MemoryAllowance ANY = new MemoryAllowance(_ -> true);

    private static final ScopedValue<MemoryAllowance> CURRENT = ScopedValue.newInstance();

    /** The task has to be tried later, or in smaller parts. */
    public static final class ExceededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private ExceededException() {
            super("There is no room for these rows now", null, false, false);
        }
    }

    public static MemoryAllowance upTo(long limit) {
        var taken = new AtomicLong();
        return new MemoryAllowance(bytes -> taken.addAndGet(bytes) <= limit);
    }

    /** Throws {@link ExceededException} unless the current task may use so many more bytes. */
    static void take(long bytes) {
        if (!CURRENT.orElse(ANY).grants.test(bytes)) {
            throw new ExceededException();
        }
    }

    public void run(Runnable task) {
        ScopedValue.where(CURRENT, this).run(task);
    }
}
