package dev.steward.runtime;

/**
 * This application event is published once after each start, when all that the service's topics held has been stored.
 */
public record ConsumerCaughtUpEvent() {}
