package dev.steward.events;

/** A message that gives the whole current state of its key, and so replaces every earlier one. */
public interface StateMessage extends Message {
    /** Rises per key: of two statements, the higher is the newer. */
    long sequence();

    /** The same state under another sequence. */
    StateMessage withSequence(long sequence);
}
