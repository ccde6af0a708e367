/** Stores each model with JPA, one record at a time, and reports it through Spring Modulith's outbox. */
@NullMarked
package dev.steward.bench.modulith;

import org.jspecify.annotations.NullMarked;
