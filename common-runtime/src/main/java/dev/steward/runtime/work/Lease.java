package dev.steward.runtime.work;

/** A runner's right to its key. */
@FunctionalInterface
public interface Lease {
    /**
     * Call this right before each write to an outside system.
     *
     * @throws LeaseLostException if another replica may have the key by now
     */
    void require();
}
