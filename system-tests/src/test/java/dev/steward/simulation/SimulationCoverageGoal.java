package dev.steward.simulation;

/** What only some histories come to. The test counts each, so that no check can pass only because it never applies. */
enum SimulationCoverageGoal {
    WRITE_STOPPED_BY_A_LOST_LEASE,
    RUN_CANCELLED,
    CALL_TIMED_OUT,
    APPLICATION_HELD_BY_A_FINALIZER,
    NAMESPACE_HELD_BY_A_FINALIZER,
    STATUS_ONLY_ACTIVE,
    STATUS_ONLY_REMOVED,
    SYSTEM_MODEL_WAITS_FOR_A_HOSTED_ONE,
    SYSTEM_MODEL_DEAD,
    SPECIFICATION_EXPIRED_AFTER_ITS_REMOVAL,
    SPECIFICATION_EXPIRED_WITHOUT_ITS_MODEL,
    MIGRATION_ANSWER_EXPIRED
}
