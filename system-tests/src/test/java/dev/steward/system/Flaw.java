package dev.steward.system;

/** What keeps a generated specification from becoming active. */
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
    /** This one is no mistake, but Steward stops writing just the same. */
    STATUS_ONLY;

    /** Returns the text if this is the given flaw, and otherwise the sound text. */
    String when(Flaw flaw, String flawed, String sound) {
        return this == flaw ? flawed : sound;
    }
}
