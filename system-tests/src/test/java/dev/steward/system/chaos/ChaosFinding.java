package dev.steward.system.chaos;

/**
 * One guarantee that the services broke in a chaos run. The subject says where, such as
 * {@code application chaos-1/db}.
 */
record ChaosFinding(Check check, String subject, String detail) {
    enum Check {
        EFFECT,
        DEAD_LETTER,
        OWNERSHIP,
        VOLUME,
        LOCK,
        PAUSE,
        RETIREMENT,
        SECRET,
        PASSWORD
    }

    @Override
    public String toString() {
        return check + ": " + subject + ": " + detail.strip().replaceAll("\\s+", " ");
    }
}
