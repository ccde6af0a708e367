package dev.steward.undertaker.cluster;

/** What a round rests on has changed under it. It leaves nothing behind, and another begins at once. */
public final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
