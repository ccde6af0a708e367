package dev.steward.events.value;

/** The phases of a migration, under Juju's names: first those of one that succeeds, in order, then those of an abort. */
public enum Phase implements Keyword {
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

    /** From QUIESCE to SUCCESS, during which the model is locked. */
    public boolean running() {
        return within(QUIESCE, SUCCESS);
    }

    /** SUCCESS or a phase that can follow it: the model has moved. */
    public boolean succeeded() {
        return within(SUCCESS, DONE);
    }

    public boolean aborted() {
        return within(ABORT, ABORTDONE);
    }

    /** Upper case, as Juju writes it. */
    @Override
    public String word() {
        return name();
    }

    private boolean within(Phase first, Phase last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }
}
