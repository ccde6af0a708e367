package dev.steward.updater.watch;

/** A controller to watch, and the version of the event that says how to reach it. */
record JujuControllerWatchTarget(String controllerUuid, long version) {}
