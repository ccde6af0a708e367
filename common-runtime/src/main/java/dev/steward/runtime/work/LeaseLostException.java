package dev.steward.runtime.work;

/** A run outlived its lease, so nothing of it may be written or committed. */
public final class LeaseLostException extends RuntimeException {
    LeaseLostException(WorkKey key) {
        super("The lease on " + key + " has ended");
    }
}
