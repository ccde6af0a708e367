/** Plays the part of a platform that uses Steward, for the demo and for tests. */
@NullMarked
package dev.steward.sandbox.demo;

import org.jspecify.annotations.NullMarked;
