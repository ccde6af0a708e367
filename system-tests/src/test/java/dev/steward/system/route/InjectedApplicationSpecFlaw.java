package dev.steward.system.route;

/** A mistake that keeps a generated specification from becoming active. */
enum InjectedApplicationSpecFlaw {
    NONE,
    REQUEST_ABOVE_LIMIT,
    UNKNOWN_FIELD,
    REFUSED_OBJECT,
    WRONG_IMAGE,
    CRASH,
    MISSING_SECRET,
    KIND_NOT_ALLOWED,
    OLD_CHARM_FORMAT,
    /** This is no mistake, but it also makes Steward stop writing. */
    STATUS_ONLY;

    /** Returns {@code flawed} if this is the given flaw, and otherwise {@code sound}. */
    String when(InjectedApplicationSpecFlaw flaw, String flawed, String valid) {
        return this == flaw ? flawed : valid;
    }
}
