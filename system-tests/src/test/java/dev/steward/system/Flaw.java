package dev.steward.system;

/** A mistake that keeps a generated specification from becoming active. */
enum Flaw {
    NONE,
    REQUEST_ABOVE_LIMIT,
    UNKNOWN_FIELD,
    REFUSED_OBJECT,
    WRONG_IMAGE,
    CRASH,
    MISSING_SECRET,
    KIND_NOT_ALLOWED,
    OLD_CHARM,
    /** This is no mistake, but it also makes Steward stop writing. */
    STATUS_ONLY;

    /** Returns {@code flawed} if this is the given flaw, and otherwise {@code sound}. */
    String when(Flaw flaw, String flawed, String sound) {
        return this == flaw ? flawed : sound;
    }
}
