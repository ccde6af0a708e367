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

    /** Who writes to a topic, and for whom. */
    public enum Kind {
        /** From the sender to Steward. */
        INPUT,
        /** From Steward to anyone. */
        REPORT,
        /** From one service to the others. */
        INTERNAL,
        /** Input that can never be valid, as it arrived. */
        DEAD_LETTER
    }

    private final String suffix;
    private final Kind kind;

    Topic(String suffix, Kind kind) {
        this.suffix = suffix;
        this.kind = kind;
    }

    /** The name in Kafka, such as {@code steward.models} under the prefix {@code steward}. */
    public String nameUnder(String prefix) {
        return prefix + "." + suffix;
    }

    public Kind kind() {
        return kind;
    }
}
