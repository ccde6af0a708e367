package dev.steward.runtime.work;

/** Ends a run whose result is no longer wanted. Its outcome is discarded, and the key is scheduled again. */
public final class ReconcileCancelledException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why a run is cancelled. */
    public enum Trigger {
        /** An event has arrived that overrules what the run is doing. */
        SUPERSEDED("A newer event supersedes the run of %s"),
        TIMED_OUT("The run of %s has taken too long"),
        LEASE_LOST("The lease on %s has ended"),
        SHUTDOWN("The service stops during the run of %s");

        private final String message;

        Trigger(String message) {
            this.message = message;
        }
    }

    private final Trigger trigger;

    public ReconcileCancelledException(WorkKey key, Trigger trigger) {
        super(trigger.message.formatted(key));
        this.trigger = trigger;
    }

    public Trigger trigger() {
        return trigger;
    }
}
