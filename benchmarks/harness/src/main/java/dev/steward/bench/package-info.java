/** The benchmarks. {@code docs/benchmarks.md} says what each one does. */
@NullMarked
package dev.steward.bench;

import org.jspecify.annotations.NullMarked;
