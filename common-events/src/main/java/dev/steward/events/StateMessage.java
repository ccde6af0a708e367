package dev.steward.events;

/** A message that gives the whole current state of its key, and so replaces every earlier one. */
public interface StateMessage extends Message {
    /** Returns a number that rises for each key, so that the newer of two messages has the higher one. */
    long sequence();

    /** Returns a copy with another sequence. */
    StateMessage withSequence(long sequence);
}
