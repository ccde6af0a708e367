/** Runs all of Steward on one machine: the servers, and each service as a process of its own. */
@NullMarked
package dev.steward.sandbox;

import org.jspecify.annotations.NullMarked;
