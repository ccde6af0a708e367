package dev.steward.updater.watch;

/** A controller to watch, and the version of the event that says how. */
record Watched(String id, long version) {}
