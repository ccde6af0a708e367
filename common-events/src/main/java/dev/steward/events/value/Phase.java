package dev.steward.events.value;

/**
 * A phase of a migration, under Juju's name. The phases of a successful migration are listed first and in order, and
 * then those of an abort.
 */
public enum Phase implements JsonEnum {
    NONE,
    QUIESCE,
    IMPORT,
    PROCESSRELATIONS,
    VALIDATION,
    SUCCESS,
    LOGTRANSFER,
    REAP,
    REAPFAILED,
    DONE,
    ABORT,
    ABORTDONE;

    /** Returns true from QUIESCE to SUCCESS, during which the model is locked. */
    public boolean running() {
        return within(QUIESCE, SUCCESS);
    }

    /** Returns true for SUCCESS and the phases that can follow it, in which the model has moved. */
    public boolean succeeded() {
        return within(SUCCESS, DONE);
    }

    public boolean aborted() {
        return within(ABORT, ABORTDONE);
    }

    /** Returns the name in upper case, as Juju writes it. */
    @Override
    public String word() {
        return name();
    }

    private boolean within(Phase first, Phase last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }
}
