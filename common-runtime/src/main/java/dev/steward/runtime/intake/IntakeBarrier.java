package dev.steward.runtime.intake;

/** Lets a run make sure that no unread event forbids a step which cannot be undone. */
public interface IntakeBarrier {
    /**
     * Waits until intake has stored every event that Kafka has acknowledged on the service's own input topic. The caller
     * must then read its row again. This may take as long as intake is held up, so give the call a time limit.
     */
    void awaitAcknowledgedEvents() throws InterruptedException;
}
