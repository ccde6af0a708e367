/** Carries an event's trace to the runs and the reports that follow from it. */
@NullMarked
package dev.steward.runtime.trace;

import org.jspecify.annotations.NullMarked;
