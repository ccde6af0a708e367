package dev.steward.runtime.loop;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends the process after an error that trying again cannot mend. Steward may be killed at any point, so it just halts. */
public final class Fatal {
    private static final Logger log = LoggerFactory.getLogger(Fatal.class);

    private Fatal() {}

    /** Returns unless the JVM is out of memory or broken, or the program's classes are. */
    public static void endIfSo(Throwable failure) {
        if ((failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError))
                || failure instanceof LinkageError) {
            try {
                log.error("Fatal error; the process ends", failure);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
