package dev.steward.events;

/** The data of one CloudEvent on one of Steward's topics. */
public interface Message {
    /** Returns the Kafka record key that this message is sent under. */
    String key();
}
