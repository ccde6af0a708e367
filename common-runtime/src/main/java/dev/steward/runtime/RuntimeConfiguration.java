package dev.steward.runtime;

/** Importing this has no effect: {@link RuntimeAutoConfiguration} provides the runtime. */
public class RuntimeConfiguration {}
