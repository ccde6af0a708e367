package dev.steward.runtime;

/** The application event that says, once after each start, that all that was on the service's topics has been stored. */
public record IntakeCaughtUp() {}
