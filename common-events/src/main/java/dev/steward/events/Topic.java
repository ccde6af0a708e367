package dev.steward.events;

/** Steward's Kafka topics. Their names begin with a prefix that each installation sets. */
public enum Topic {
    MODELS("models", Kind.INPUT),
    APPLICATIONS("applications", Kind.INPUT),
    MIGRATIONS("migrations", Kind.INPUT),
    EXTERNAL_CONTROLLERS("external-controllers", Kind.INPUT),
    MODEL_REPORTS("model-reports", Kind.REPORT),
    APPLICATION_REPORTS("application-reports", Kind.REPORT),
    MIGRATION_REPORTS("migration-reports", Kind.REPORT),
    EXTERNAL_CONTROLLER_REPORTS("external-controller-reports", Kind.REPORT),
    DEAD_LETTERS("dead-letters", Kind.DEAD_LETTER),
    LIFE("internal.life", Kind.INTERNAL),
    LOCK("internal.lock", Kind.INTERNAL),
    WORKLOADS("internal.workloads", Kind.INTERNAL);

    public static final String DEFAULT_PREFIX = "steward";

    /** Says who writes to a topic and who reads it. */
    public enum Kind {
        /** Senders write it, and Steward reads it. */
        INPUT,
        /** Steward writes it, and anyone may read it. */
        REPORT,
        /** One service writes it, and the others read it. */
        INTERNAL,
        /** Steward copies to it each input record that can never be valid. */
        DEAD_LETTER
    }

    private final String suffix;
    private final Kind kind;

    Topic(String suffix, Kind kind) {
        this.suffix = suffix;
        this.kind = kind;
    }

    /** Returns the name in Kafka, such as {@code steward.models} under the prefix {@code steward}. */
    public String nameUnder(String prefix) {
        return prefix + "." + suffix;
    }

    public Kind kind() {
        return kind;
    }
}
